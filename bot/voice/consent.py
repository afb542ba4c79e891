"""Who has agreed to be listened to."""

from collections.abc import Callable

from games.seats import Person

EVENING_HOURS = 8


class Consent:
    """The people who may be heard in one channel this evening.

    The evening begins with the first person to agree. Nothing is stored, so a restart asks again.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._agreed: dict[int, Person] = {}
        self.ends_at = 0.0
        """In seconds since the epoch."""

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(self._agreed.values()) if self._now() < self.ends_at else ()

    def give(self, person: Person) -> None:
        if not self.people:
            self._agreed, self.ends_at = {}, self._now() + EVENING_HOURS * 3600
        self._agreed[person.id] = person

    def withdraw(self, person_id: int) -> None:
        self._agreed.pop(person_id, None)
