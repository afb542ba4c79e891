"""Who has agreed to be listened to."""

from collections.abc import Iterable

from games.seats import Person


class Consent:
    """The people who have agreed to be heard. It is never stored, so a restart asks again."""

    def __init__(self) -> None:
        self._agreed: set[int] = set()

    def give(self, person_id: int) -> None:
        self._agreed.add(person_id)

    def withdraw(self, person_id: int) -> None:
        self._agreed.discard(person_id)

    def among(self, people: Iterable[Person]) -> tuple[Person, ...]:
        """Those of these people who have agreed."""
        return tuple(person for person in people if person.id in self._agreed)
