"""The gateway through which every game calls a language model. It names no game."""
