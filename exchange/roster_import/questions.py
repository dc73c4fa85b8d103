"""Questions for the GM about whatever is ambiguous in a file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.refusal import Refusal

Choices = dict[str, str]
"""Answers, by the key of their question."""
LEFT_OUT = "left out"
LEAVE_OUT = (LEFT_OUT, "Not to be imported")


class ImportQuestion(NamedTuple):
    """One question. `usual` is the default answer, and `unsaid` the label for no answer."""

    key: str
    label: str
    options: Sequence[tuple[str, str]]
    usual: str = ""
    hint: str = ""
    unsaid: str = "Choose…"


def key_for(topic: str, text: str) -> str:
    """A key that holds for every cell with this text, wherever its row is moved to."""
    spelled = "_".join(text[:200].casefold().split())
    return f"{topic}_" + re.sub(r"\W", lambda sign: f"-{ord(sign[0]):x}", spelled)


class ImportQuestions:
    """The questions raised while reading a file, with the GM's answers so far."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.asked: dict[str, ImportQuestion] = {}

    def answer(self, question: ImportQuestion) -> str:
        chosen = self.choices.get(question.key, "")
        return chosen if chosen and chosen in dict(question.options) else question.usual

    def offer(self, question: ImportQuestion) -> str:
        """The answer, which may be empty."""
        self.asked.setdefault(question.key, question)
        return self.answer(question)

    def insist(self, question: ImportQuestion, reason: str) -> str:
        """The answer, or else a refusal whose `field` is the question's key."""
        if not (answer := self.offer(question)):
            raise Refusal(reason, question.key)
        return answer
