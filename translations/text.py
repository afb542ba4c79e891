"""Sentences with named values, which the catalogues translate whole."""

from translations.language import current_language, load_catalogue


def tr(message: str, plural: str = "", /, *, context: str = "", **values: object) -> str:
    """A message in the current language, with `values` in its `{placeholders}`.

    With a `plural`, the value named `count` chooses the form. A `context` tells translators what
    a short message means, and keeps it apart from one that is spelled the same in English.
    """
    catalogue = load_catalogue(current_language())
    if plural:
        count = values["count"]
        assert isinstance(count, int)
        if context:
            return catalogue.npgettext(context, message, plural, count).format(**values)
        return catalogue.ngettext(message, plural, count).format(**values)
    found = catalogue.pgettext(context, message) if context else catalogue.gettext(message)
    return found.format(**values)


class Text:
    """The arguments of `tr`, kept until it is known who will read them. Values may be `Text`."""

    __slots__ = ("context", "message", "plural", "values")

    def __init__(
        self, message: str, plural: str = "", /, *, context: str = "", **values: object
    ) -> None:
        self.message = message
        self.plural = plural
        self.context = context
        self.values = values

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"Text({self.message!r}, {self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash((self.message, self.context))

    def format(self, **values: object) -> str:
        """The text in the current language, with the values that it was still missing."""
        return tr(self.message, self.plural, context=self.context, **self.values | values)

    def given(self, **values: object) -> "Text":
        """The same text with more of its values, still to be translated."""
        return Text(self.message, self.plural, context=self.context, **self.values | values)

    def _parts(self) -> tuple[object, ...]:
        return self.message, self.plural, self.context, self.values
