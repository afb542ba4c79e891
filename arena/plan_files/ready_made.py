"""The plans that come with the arena."""

from importlib.resources import files


def ready_made() -> dict[str, str]:
    """Each plan's text, by its name."""
    folder = files(__package__).joinpath("examples")
    return {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
    }
