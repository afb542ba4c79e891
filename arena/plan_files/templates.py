"""The prompt templates that a plan names, and their copies in a run's folder."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from arena.files import read_file
from arena.plan import PROMPTS, GameName
from importer.documents import FileRefused
from prompts.custom import MAX_LENGTH, BadTemplate, CustomTemplates

FOLDER = "prompts"


class TemplateFiles:
    """Reads a plan's templates. A run's own copy wins, so that all of its games share one."""

    def __init__(self, run_folder: Path | None = None) -> None:
        self.notes: list[str] = []
        self._copies = run_folder and run_folder / FOLDER
        self._read: dict[str, str] = {}

    def read(
        self, game: GameName, named: Mapping[str, str], plan_folder: Path, place: str
    ) -> dict[str, str]:
        """Each template's text, by the name of the built-in one that it replaces."""
        known, texts = PROMPTS[game], {}
        for role, file in sorted(named.items()):
            if role not in known:
                choices = ", ".join(known)
                raise FileRefused(f"{place}, {role}: there is no such key. Choose from: {choices}.")
            try:
                if file not in self._read:
                    self._read[file] = self._copy_or_original(file, plan_folder / file)
            except (OSError, ValueError, FileRefused) as error:
                raise FileRefused(f"{place}, {role}: cannot read {file}: {error}") from None
            texts[known[role]] = self._read[file]
        try:
            CustomTemplates(texts)
        except BadTemplate as error:
            raise FileRefused(f"{place}: {error}") from None
        return texts

    def keep_copies(self) -> None:
        for file, text in self._read.items():
            if (copy := self._copy_of(file)) and not copy.exists():
                copy.parent.mkdir(exist_ok=True)
                partial = copy.with_name(f"{copy.name}.partial")
                partial.write_text(text, encoding="utf-8")
                partial.replace(copy)

    def _copy_of(self, file: str) -> Path | None:
        return self._copies and self._copies / quote(file, safe="")

    def _copy_or_original(self, file: str, original: Path) -> str:
        copy = self._copy_of(file)
        if not (copy and copy.is_file()):
            return _text_of(original)
        text = _text_of(copy)
        if original.is_file() and _text_of(original) != text:
            self.notes.append(
                f"{file} has changed, and this run keeps to {copy}. To play the new one, "
                "give it another name or choose another --out."
            )
        return text


def _text_of(path: Path) -> str:
    try:
        text = read_file(path).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeError:
        raise FileRefused("Save it in UTF-8.") from None
    if len(text) > MAX_LENGTH:
        raise FileRefused(f"A template has {MAX_LENGTH:,} characters at most.")
    return text
