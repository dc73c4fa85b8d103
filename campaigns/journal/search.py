"""Searching and filtering the journal. A player's search reads only what they can."""

from django.db.models import Q

from campaigns.journal.entries import find_act
from campaigns.models import Act
from campaigns.models.rows import ShownQuerySet
from campaigns.web.filters import ListFilter, list_filter
from campaigns.web.request import MemberRequest

_FOR_ALL = {
    "": ("Everything", Q()),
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


def matching_acts(request: MemberRequest, asked: ListFilter) -> ShownQuerySet[Act]:
    """Paged by id: a gap in the acts' numbers would tell a player of secret ones."""
    acts = Act.of(request.campaign).filter(_FOR_THE_GM[asked.show][1])
    column = "words" if request.member.is_gm else "public_words"
    for word in asked.words:
        acts = acts.filter(**{f"{column}__contains": word})
    if last_seen := request.GET.get("after"):
        number = find_act(request.member, last_seen).number
        acts = acts.filter(Q(number__gt=number) if asked.sort else Q(number__lt=number))
    return acts.reverse() if asked.sort else acts
