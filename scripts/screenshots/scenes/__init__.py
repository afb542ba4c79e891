"""One module per game, each with `shoot(night, camera)`."""
