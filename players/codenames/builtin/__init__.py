"""The built-in AI as a Codenames spymaster or operative."""
