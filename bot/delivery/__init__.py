"""Sends messages, threads and DMs within the rate limit. It knows channels, not matches."""
