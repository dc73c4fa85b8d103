"""Editing all that someone holds as one typed list."""

from collections import Counter

from campaigns.acts import Draft
from retainers.actions import items
from retainers.models import Retainer
from rules.items import as_text, split_list


def relist(act: Draft, retainer: Retainer, text: str) -> None:
    """What is still listed stays as it is, or is recounted. What is struck out is lost."""
    typed, unlisted = Counter(split_list(text)), []
    held = items.held_by(act, retainer)
    if typed == Counter(split_list(as_text(((e.name, e.count) for e in held), retainer.heads))):
        return
    for item in held:
        parts = Counter(split_list(as_text([(item.name, item.count)], retainer.heads)))
        if parts <= typed:
            typed -= parts
        else:
            unlisted.append(item)
    for stack in act.system.equipment.read("\n".join(typed.elements()), retainer.heads):
        if same := next((e for e in unlisted if e.name.casefold() == stack.name.casefold()), None):
            unlisted.remove(same)
            items.recount(act, same, stack.number)
        else:
            items.gain(act, retainer, items.as_words(act, stack._replace(in_use=False)))
    for item in unlisted:
        items.spend(act, item)
