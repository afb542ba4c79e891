"""The bots of Red/Blue. The built-in one infers both the pattern and its partner."""
