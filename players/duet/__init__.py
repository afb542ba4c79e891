"""AI partners for Duet."""
