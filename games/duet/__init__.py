"""Codenames Duet: two partners, each with a key, find 15 agents before their turns run out."""
