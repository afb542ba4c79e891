"""The built-in AI in Red/Blue. It infers both the pattern and its partner's habits."""
