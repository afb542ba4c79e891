"""Voice chat. Only `install`, `models`, `checkup` and `panel` load without the `voice` extra."""
