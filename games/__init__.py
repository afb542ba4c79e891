"""Pure rules, word matching and packs."""
