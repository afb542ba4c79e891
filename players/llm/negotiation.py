"""Finds the form of request that a model accepts, and remembers it for later answers."""

import logging
from collections.abc import Iterator

from players.llm import forms
from players.llm.calls import CallRecord, Tuning
from players.llm.failures import Fault, ModelFailure
from players.llm.forms import Form
from players.llm.listing import Listing

log = logging.getLogger(__name__)


class Lessons:
    """What has been learnt about one model under one tuning."""

    def __init__(self, listing: Listing, tuning: Tuning) -> None:
        self.model = listing.model
        self.form = forms.first_form(listing, tuning)
        self.lucky_guess: Form | None = None
        """The form that got the last answer after 400s that named nothing."""
        if (self.form.effort or "none") != tuning.reasoning_effort:
            self._announce(f"effort {tuning.reasoning_effort} cannot be sent to it")

    def keep(self, form: Form, why: str) -> None:
        if form != self.form:
            self.form = form
            self._announce(why)

    def _announce(self, why: str) -> None:
        log.warning("%s is asked with %s from now on, because %s", self.model, self.form, why)


class Negotiation:
    """The form of one answer's requests. A change is kept only once it has been accepted."""

    def __init__(self, lessons: Lessons) -> None:
        self.form = lessons.form
        self._lessons = lessons
        self._earlier_guess = lessons.lucky_guess
        self._guesses: Iterator[Form] | None = None
        self._reasons: list[str] = []

    def amend(self, record: CallRecord, *, may_guess: bool) -> bool:
        """Learn from a call, and say whether the next request would differ."""
        sent = self.form
        if record.failure and record.failure.fault is Fault.BAD_REQUEST:
            self._note_refusal(record.failure, may_guess)
        elif record.stop_reason:
            self._note_reply(record)
        return self.form != sent

    def _note_refusal(self, failure: ModelFailure, may_guess: bool) -> None:
        # A model's name may hold a word such as "thinking".
        name = self._lessons.model.rpartition("/")[2].lower()
        amended = forms.after_refusal(self.form, failure.provider_words.replace(name, ""))
        if amended == self.form and may_guess:
            self._guesses = self._guesses or forms.guesses(self.form)
            amended = next(self._guesses, self.form)
        if amended != self.form:
            self.form = amended
            self._reasons.append(f'its provider said "{failure.detail}"')

    def _note_reply(self, record: CallRecord) -> None:
        lessons = self._lessons
        lessons.lucky_guess = self.form if self._guesses else None
        if (amended := forms.after_reply(self.form, record)) != self.form:
            self.form = amended
            self._reasons.append(f"it thought for {record.thinking_tokens:,} tokens")
        why = " and ".join(dict.fromkeys(self._reasons))
        # The 400s may have passed by themselves, so a guess must work for two answers running.
        if lessons.lucky_guess and lessons.lucky_guess != self._earlier_guess:
            log.warning("%s was asked once with %s, because %s", lessons.model, self.form, why)
        elif why:
            lessons.keep(self.form, why)
