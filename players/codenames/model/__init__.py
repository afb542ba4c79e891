"""A language model as a Codenames spymaster or operative."""
