"""Searching and filtering the journal. A player's search reads only what they can."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.journal.entries import get_act
from campaigns.models import Act
from campaigns.models.rows import ShownQuerySet
from campaigns.web.filters import ListFilter, list_filter
from campaigns.web.request import MemberRequest

_FOR_ALL = {
    "": ("Everything", Q()),
    "written": ("Written entries", Q()),
    "standing": ("Without what was undone", Q(undone=False, is_undo=False)),
    "undone": ("What was undone", Q(undone=True)),
}
_FOR_THE_GM = {
    **_FOR_ALL,
    "rolls": ("Rolls", Q(rolled__gt=0)),
    "secret": ("GM only", Q(public=False)),
    "public": ("In plain sight", Q(public=True)),
}


def journal_list_filter(request: MemberRequest) -> ListFilter:
    offered = _FOR_THE_GM if request.member.is_gm else _FOR_ALL
    shows = {key: label for key, (label, _) in offered.items()}
    return list_filter(
        request, "the journal", shows, {"": "Latest first", "oldest": "Oldest first"}
    )


def matching_acts(
    request: MemberRequest, asked: ListFilter, written: QuerySet[Any]
) -> ShownQuerySet[Act]:
    """`written` are the entries that this member can read, each with its `act` and `words`.

    Paged by id: a gap in the acts' numbers would tell a player of secret ones.
    """
    known, is_gm = Act.of(request.campaign), request.member.is_gm
    if not is_gm:
        known = known.filter(Q(public=True) | _wrote(written))
    acts = known.filter(_wrote(written) if asked.show == "written" else _FOR_THE_GM[asked.show][1])
    column = "words" if is_gm else "public_words"
    for word in asked.words:
        in_an_entry = _wrote(written.filter(words__contains=word))
        acts = acts.filter(Q(**{f"{column}__contains": word}) | in_an_entry)
    if last_seen := request.GET.get("after"):
        number = get_act(known.only("number"), last_seen).number
        acts = acts.filter(Q(number__gt=number) if asked.sort else Q(number__lt=number))
    return acts.reverse() if asked.sort else acts


def _wrote(written: QuerySet[Any]) -> Q:
    return Q(id__in=written.values("act"))
