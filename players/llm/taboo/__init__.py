"""Taboo, played by a language model."""
