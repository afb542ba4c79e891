"""The `gamenight` command."""
