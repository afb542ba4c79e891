"""`/checkup`: tries, in one channel, each thing that a match needs."""
