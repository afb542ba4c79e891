"""Taboo on Discord."""
