"""From results to figures, and from figures to the terminal, CSV and HTML."""
