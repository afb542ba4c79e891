"""The rules of Taboo. docs/taboo.md describes them for players."""
