"""Tournaments and experiments between AI players: their plans, games and reports."""
