"""The one runner behind every game and every front end."""
