"""How AI seats play Taboo, whatever does their thinking."""
