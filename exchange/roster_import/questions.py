"""What a file leaves open, and the GM's answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.refusal import Refusal

Choices = dict[str, str]
"""Answers, by the key of their question."""
LEFT_OUT = "left out"
LEAVE_OUT = (LEFT_OUT, "Not to be imported")


class Question(NamedTuple):
    """`usual` stands until the GM says otherwise. `unsaid` is the label for giving no answer."""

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


class Questions:
    """Gathers the questions as reading comes to them, for the page or the command to put."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.asked: dict[str, Question] = {}

    def answer(self, question: Question) -> str:
        chosen = self.choices.get(question.key, "")
        return chosen if chosen and chosen in dict(question.options) else question.usual

    def offer(self, question: Question) -> str:
        """The answer, which may be empty."""
        self.asked.setdefault(question.key, question)
        return self.answer(question)

    def insist(self, question: Question, reason: str) -> str:
        """The answer, or else a refusal whose `field` is the question's key."""
        if not (answer := self.offer(question)):
            raise Refusal(reason, question.key)
        return answer
