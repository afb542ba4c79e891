"""How AI seats play Codenames together, whatever does their thinking."""
