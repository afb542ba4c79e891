"""Codenames: two teams race to find their agents among 25 words."""
