"""From a TOML file or a sheet to a checked list of games."""
