"""Prompt templates, filled from views."""
