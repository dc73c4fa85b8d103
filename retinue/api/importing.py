"""The API's routes for a pasted roster: a table's rows, stat blocks or names."""

from typing import Annotated
from uuid import UUID

from django.core.exceptions import PermissionDenied
from ninja import Schema
from pydantic import Field, StrictBool

from campaigns.models import Place
from campaigns.web.access import find
from exchange.roster_import.plans import ImportPlan, import_roster
from exchange.roster_import.reading import ParsedRoster
from retainers.models import Employer
from retinue.api.access import ApiRequest, Key, carry_out
from retinue.api.replies import ActResult, Error
from retinue.api.routing import post, router
from rules import limits
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal


class ImportBody(FrozenModel):
    text: Annotated[str, Field(max_length=limits.ROSTER_FILE, description="As it would be pasted.")]
    place: UUID | None = Field(None, description="Those with no employer are candidates there.")
    employer: UUID | None = Field(None, description="Or they serve this one. Else, the party.")
    answers: dict[str, str] = Field(
        default_factory=dict, max_length=500, description="By the `key` of a question."
    )
    skip_duplicates: StrictBool = False
    overrule: StrictBool = Field(False, description="Not needed: no limit stops an import.")


class Question(Schema):
    key: str
    label: str
    options: dict[str, str]
    answer: str = Field(description="The one in force. Empty if there is none.")


class Newcomer(Schema):
    name: str
    kind: str
    heads: int
    employer: str | None = Field(description="A name. Null for a candidate.")
    sheet: dict[str, bool | int | str]
    scores: dict[str, int]
    gm_notes: str


class ImportPreview(Schema):
    people: list[Newcomer]
    new_employers: list[str]
    questions: list[Question]
    faults: list[str] = Field(description="Nothing is imported while there is one.")
    remarks: list[str]


def _read(request: ApiRequest, body: ImportBody) -> ParsedRoster:
    """It can take a second, so it is done before any lock, and only for those who may import."""
    if request.auth.read_only or not request.member.is_gm:
        raise PermissionDenied("Only a GM can import, with a token that isn’t read-only.")
    if body.place and body.employer:
        raise Refusal("Give a place or an employer, and not both.", "place")
    roster = ParsedRoster(body.text, request.campaign.system, body.answers)
    for key, given in body.answers.items():
        asked = roster.questions.asked.get(key)
        if asked and given not in dict(asked.options):
            raise Refusal(f"The answers are {', '.join(dict(asked.options))}.", f"answers.{key}")
    return roster


def _plan(request: ApiRequest, body: ImportBody, roster: ParsedRoster) -> ImportPlan:
    place = find(request, Place, body.place) if body.place else None
    serving = {"": find(request, Employer, body.employer).id.hex} if body.employer else {}
    plan = ImportPlan(request.campaign, roster, serving, body.skip_duplicates, place)
    if body.employer and plan.known[""].id != body.employer:
        raise Refusal("That employer is no longer in play.", "employer")
    return plan


@post("/import")
def import_people(request: ApiRequest, body: ImportBody, key: Key = None) -> ActResult:
    """A table’s rows, stat blocks or names become people. See `/import/preview` first."""
    roster = _read(request, body)

    def do() -> None:
        is_read_by_these_rules = roster.system is request.campaign.system
        read = roster if is_read_by_these_rules else _read(request, body)
        import_roster(request.act, _plan(request, body, read))

    return carry_out(request, key, do)


@router.post(
    "/import/preview",
    response={200: ImportPreview, **dict.fromkeys((400, 401, 403, 404, 408, 413, 422), Error)},
    tags=["Reading"],
)
def preview_an_import(request: ApiRequest, body: ImportBody) -> ImportPreview:
    """Whom `/import` would add, and what it has to ask. Nothing is changed."""
    plan = _plan(request, body, _read(request, body))
    questions = plan.roster.questions
    return ImportPreview(
        people=[
            Newcomer(
                name=each.name,
                kind=each.kind,
                heads=each.record["heads"],
                employer=None if plan.is_a_candidate(each) else plan.employer_of(each),
                sheet=each.sheet,
                scores=each.scores,
                gm_notes=each.record["gm_notes"],
            )
            for each in plan.retainers
        ],
        new_employers=list(plan.new.values()),
        questions=[
            Question(key=key, label=q.label, options=dict(q.options), answer=questions.answer(q))
            for key, q in questions.asked.items()
        ],
        faults=plan.roster.faults(),
        remarks=list(plan.remarks()),
    )
