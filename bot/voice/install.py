"""Whether voice is installed as it has to be."""

from importlib.metadata import PackageNotFoundError, version

from games.core import Refused

DAVEY = "0.1.7"
"""With 0.2, discord.py 2.7 connects, but hears nothing and sends sound that nobody can play."""
INSTALL = 'In the project\'s folder, run: pip install ".[voice]"'
_PACKAGES = ("davey", "PyNaCl", "opuslib-next-bundled", "ttstokenizer")


def installed(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def fault() -> str | None:
    """What keeps voice from working, if anything. `INSTALL` is the remedy."""
    if not all(map(installed, _PACKAGES)):
        return "the voice extra is not installed"
    if (found := installed("davey")) != DAVEY:
        return f"davey {found} is installed, and voice only works with {DAVEY}"
    return None


def require() -> None:
    if found := fault():
        raise Refused(f"I can't do voice: {found}. Ask whoever runs me. {INSTALL}")
