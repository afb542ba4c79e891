"""What every game shares on Discord: the client, lobby and delivery."""
