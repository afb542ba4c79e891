"""Playing a plan: each game through the ordinary runner, many at once, under a cap."""
