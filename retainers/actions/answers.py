"""Asking for a ruling, and answering one."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign
from retainers.actions import effects, granting, loyalty, party_rulings
from retainers.actions.preconditions import require_open
from retainers.models import Engagement, Ruling
from retainers.models.rulings import Subject
from rules.checks import Check, PreparedCheck
from rules.effects import Answer, MakeCheck
from rules.refusal import Refusal
from rules.wording import join_names


@action(Act.Kind.RULING)
def ask_for_ruling(
    act: Draft, subject: Subject, text: str, answers: Sequence[str] = ("Yes", "No")
) -> Ruling:
    """Put a member's question to the GM. `text` continues a sentence that the subject's name opens.

    Only the GM sees it, and the answer changes nothing but the journal.
    """
    if not answers:
        raise Refusal("A question needs at least one answer.")
    ruling = Ruling(
        asker=act.member,
        day=act.today,
        text=text,
        answers=[Answer(label=label).model_dump(mode="json") for label in answers],
        **({} if isinstance(subject, Campaign) else {type(subject).__name__.lower(): subject}),
    )
    act.tell_gm(f"Needs a ruling: {subject} {text}")
    return act.add(ruling)


@action(Act.Kind.RULING)
def answer(
    act: Draft,
    rulings: Sequence[Ruling],
    choice: int,
    amount: int | None = None,
    dice: Sequence[int] | None = None,
    how: str = "",
) -> None:
    """Give the same answer to rulings that ask the same thing. `how` is for one that kills."""
    require_open(*rulings)
    if not 0 <= choice < len(rulings[0].answers):
        raise Refusal("Choose one of the answers.")
    if rulings[0].request:
        (request,) = Ruling.of(act.campaign).with_subjects().filter(pk=rulings[0].pk)
        (granting.grant_as_asked, granting.decline)[choice](act, request)
        return
    chosen = Answer.model_validate(rulings[0].answers[choice])
    about = [ruling.engagement_id for ruling in rulings if ruling.engagement_id]
    found = {each.id: each for each in Engagement.of(act.campaign).with_people(about)}
    for ruling in rulings:
        act.change(ruling, open=False, answer=chosen.label)
    subjects: list[Subject] = []
    for ruling in rulings:
        if ruling.engagement_id:
            engagement = found[ruling.engagement_id]
            _apply(act, ruling, engagement, choice, amount, dice, how)
            subjects.append(engagement.retainer)
        else:
            called_for = Answer.model_validate(ruling.answers[choice]).effects
            if ruling.expedition and called_for:
                party_rulings.apply(act, act.own(ruling.expedition), called_for, dice)
            subjects.append(ruling.subject)
    names = join_names([subject.name for subject in dict.fromkeys(subjects)])
    if len(rulings) > 1:
        act.headline(f"Ruling on {names}: {chosen.label}", secret=True)
    else:
        act.tell_gm(f"Ruling: {names} {rulings[0].text} Answer: {chosen.label}.")


def _apply(
    act: Draft,
    ruling: Ruling,
    engagement: Engagement,
    choice: int,
    amount: int | None,
    dice: Sequence[int] | None,
    how: str,
) -> None:
    for effect in Answer.model_validate(ruling.answers[choice]).effects:
        if not isinstance(effect, MakeCheck):
            effects.apply(
                act, engagement, [effect], place=ruling.place_id, amount=amount, dice=dice, how=how
            )
        elif check := _check_for(act, engagement, effect):
            _make_check(act, engagement, check, dict(effect.options), dice)
        else:
            act.tell_gm(f"{engagement.retainer} no longer makes that check: none was rolled.")


def prepared_check_for(act: Draft, ruling: Ruling, choice: int) -> PreparedCheck | None:
    """In a rehearsal: the check that an answer rolls, after what it does first."""
    if not ruling.engagement_id:
        return None
    (engagement,) = Engagement.of(act.campaign).with_people([ruling.engagement_id])
    for effect in Answer.model_validate(ruling.answers[choice]).effects:
        if isinstance(effect, MakeCheck):
            check = _check_for(act, engagement, effect)
            options = dict(effect.options)
            return loyalty.prepare_in(act, check, engagement, options) if check else None
        effects.apply(act, engagement, [effect], place=ruling.place_id)
    return None


def _check_for(act: Draft, engagement: Engagement, effect: MakeCheck) -> Check | None:
    """None if the rules or the retainer have changed, so that there is no such check to make."""
    check = act.system.scores.checks.get(effect.check)
    return check if check and loyalty.can_make(act.system, check, engagement) else None


def _make_check(
    act: Draft,
    engagement: Engagement,
    check: Check,
    options: Mapping[str, Any],
    dice: Sequence[int] | None,
) -> None:
    try:
        typed = {engagement.retainer_id: dice}
        loyalty.run_check(act, [engagement], check, options, typed, answering=True)
    except Refusal as refusal:
        # A check names a box for each retainer's dice, and a ruling's form has only the one.
        if refusal.field == f"dice_{engagement.retainer_id.hex}":
            refusal.field = "dice"
        raise
