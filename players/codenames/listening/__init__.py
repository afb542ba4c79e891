"""What people say to their team, and what it asks of the bots."""
