"""The `gamenight arena` commands: their arguments, and what they print."""
