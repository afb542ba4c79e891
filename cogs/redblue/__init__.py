"""Red/Blue on Discord."""
