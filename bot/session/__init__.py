"""A match in a channel: its lobby, its seats, and the registry of open matches."""
