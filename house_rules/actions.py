"""Changing a campaign's house rules."""

import json
from collections.abc import Iterable

from campaigns.acts import Draft, Objection, action
from campaigns.models import Act
from house_rules import consequences, updating
from house_rules.switches import set_switches
from rules.games import open_rulebook
from rules.house.differences import changed_titles, differences
from rules.house.sections import HouseRules
from rules.wording import join_names


@action(Act.Kind.SETUP)
def change_rules(
    act: Draft, house: HouseRules, stretch: bool, switches: Iterable[str] | None = None
) -> None:
    """Put these house rules in force. Any harm to those in play is first put to the GM."""
    campaign, old = act.campaign, act.system
    before, after = map(open_rulebook(campaign.system_key).edition, (campaign.house_rules, house))
    titles = changed_titles(before, after)
    act.tell(f"The rules were changed: {join_names(titles) or 'Options'}")
    for line in differences(before, after):
        act.tell(line)
    if switches is not None:
        set_switches(act, switches)
    act.change(campaign, house_json=json.dumps(house))
    act.system = new = campaign.system
    upsets = [str(each) for each in consequences.consequences_of(campaign, old, new, stretch)]
    if upsets and not act.overruling:
        raise Objection(" ".join(upsets))
    for line in upsets:
        act.tell_gm(line)
    updating.update_for_new_rules(act, old, stretch)
