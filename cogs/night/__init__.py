"""Game nights: one party, many matches, running standings and a champion."""
