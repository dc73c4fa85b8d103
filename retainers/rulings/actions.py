from collections.abc import Sequence

from campaigns.acts import Draft
from retainers import loading
from retainers.loyalty import actions as loyalty
from retainers.models import Engagement, Ruling
from retainers.rulings import effects
from rules.effects import Answer, MakeCheck
from rules.refusal import Refusal
from rules.wording import listed


def answer(
    act: Draft,
    rulings: Sequence[Ruling],
    choice: int,
    amount: int | None = None,
    dice: Sequence[int] | None = None,
) -> None:
    """Give the same answer to rulings that ask the same thing."""
    if not all(ruling.open for ruling in rulings):
        raise Refusal("That has been settled already.")
    if not 0 <= choice < len(rulings[0].answers):
        raise Refusal("Choose one of the answers.")
    chosen = Answer.model_validate(rulings[0].answers[choice])
    about = loading.by_id(act.campaign, (ruling.engagement_id for ruling in rulings))
    found: dict[object, Engagement] = {each.id: each for each in about}
    for ruling in rulings:
        act.change(ruling, open=False)
    for ruling in rulings:
        engagement = found[ruling.engagement_id]
        for effect in chosen.effects:
            if isinstance(effect, MakeCheck):
                check = act.system.checks[effect.check]
                loyalty.run_check(
                    act, [engagement], check, dict(effect.options), {engagement.retainer_id: dice}
                )
            else:
                effects.apply(
                    act, engagement, [effect], place=ruling.place_id, amount=amount, dice=dice
                )
    names = listed([engagement.retainer.name for engagement in found.values()])
    if len(rulings) > 1:
        act.headline(f"Ruling on {names}: {chosen.label}", secret=True)
    else:
        act.confide(f"Ruling: {names} {rulings[0].text} Answer: {chosen.label}.")
