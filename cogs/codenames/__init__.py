"""Codenames on Discord."""
