"""Other programs as players. They speak the `gamenight ask` protocol on their standard streams."""
