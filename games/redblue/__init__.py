"""Red/Blue: two players look for a hidden pattern without a word to each other."""
