"""Planning the import of a roster into a campaign, and carrying it out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Place
from exchange.roster_import.classes import EMPLOYER
from exchange.roster_import.columns import normalize_name
from exchange.roster_import.reading import ParsedRoster
from exchange.roster_import.rows import Recruit
from retainers.actions import candidates, departures, employers, engagements, payments, sheets
from retainers.actions.slots import Slots
from retainers.models import Employer, Engagement, Retainer
from rules.refusal import Refusal
from rules.terms import Terms
from rules.wages import ORDINARY
from rules.wording import join_names, pluralize

AS_ABOVE = "above"
THE_PARTY = ("", "party", "theparty", "all", "everyone", "group")


def _key(name: str) -> str:
    return normalize_name(name) or name


@dataclass
class ImportPlan:
    """What an import would add. `serving` has the id that the GM chose for each unknown name.

    With a `place`, those who have no employer and no past in service are candidates there.
    """

    campaign: Campaign
    roster: ParsedRoster
    serving: Mapping[str, str] = field(default_factory=dict)
    skip_duplicates: bool = False
    place: Place | None = None

    def __post_init__(self) -> None:
        self.present = list(Employer.of(self.campaign).in_play())
        self.known = dict.fromkeys(THE_PARTY, self.present[-1])
        self.known |= {_key(each.name): each for each in self.present}
        self.retainers: list[Recruit] = []
        self.duplicates: list[Recruit] = []
        self.described: dict[str, Recruit] = {}
        met = Retainer.of(self.campaign).ever_hired()
        if self.place:
            met |= Retainer.of(self.campaign).candidates().filter(place=self.place)
        names = set(map(_key, met.values_list("name", flat=True)))
        if self.serving.get("") == AS_ABOVE:
            for above, recruit in pairwise(self.roster.recruits):
                recruit.employer = (
                    recruit.employer
                    or above.employer
                    or (above.name if above.kind == EMPLOYER else "")
                )
        for recruit in self.roster.recruits:
            if recruit.kind == EMPLOYER:
                self.described.setdefault(_key(recruit.name), recruit)
                continue
            if is_twin := _key(recruit.name) in names:
                self.duplicates.append(recruit)
            if not (is_twin and self.skip_duplicates):
                self.retainers.append(recruit)
            names.add(_key(recruit.name))
        self._find_strangers()

    def _find_strangers(self) -> None:
        """Those named as employers whom the campaign lacks, each as first spelled."""
        named = [each.name for each in self.described.values()]
        named += [each.employer for each in self.retainers]
        named += [each.leader for each in self.retainers if _key(each.employer) in THE_PARTY]
        self.strangers: dict[str, str] = {}
        for name in named:
            if _key(name) not in self.known:
                self.strangers.setdefault(_key(name), name)
        by_id = {each.id.hex: each for each in self.present}
        for key in ("", *self.strangers):
            if chosen := by_id.get(self.serving.get(key, "")):
                self.known[key] = chosen
        self.new = {key: name for key, name in self.strangers.items() if key not in self.known}

    def is_a_candidate(self, recruit: Recruit) -> bool:
        has_served = recruit.employer or recruit.owed or recruit.status != "serving"
        return self.place is not None and not has_served

    def terms_of(self, recruit: Recruit) -> Terms:
        """A candidate whose wage is not given asks the usual one."""
        if "wage" in recruit.given or not self.is_a_candidate(recruit):
            return recruit.terms
        recruiting = self.campaign.system.recruiting
        usual = recruiting.asking_terms(recruit.sheet, recruit.kind, recruit.name)
        return replace(recruit.terms, wage=usual.wage, per=usual.per)

    def employer_of(self, recruit: Recruit) -> str:
        if self.is_a_candidate(recruit):
            return "Nobody yet"
        key = _key(recruit.employer)
        return self.new.get(key) or self.known[key].name

    def remarks(self) -> Iterator[str]:
        yield from self.roster.remarks()[:50]
        unplaced = [each.row for each in self.retainers if not each.employer]
        if 0 < len(unplaced) < len(self.retainers) and not self.place:
            where = self.roster.places.named(unplaced)
            yield f"No employer is named in {where}. Say above whom they serve."
        if self.duplicates:
            twins = [
                f"{each.name} ({self.roster.places.named([each.row])})" for each in self.duplicates
            ]
            yield f"Likely duplicates, by name: {join_names(twins, 20)}."
        if kept := [each.name for key, each in self.described.items() if key not in self.new]:
            yield f"Employers already, and left as they are: {join_names(kept, 20)}."
        for key, name in list(self.new.items())[:20]:
            for other in self.present[:-1]:
                if _key(other.name).startswith(key) or key.startswith(_key(other.name)):
                    yield f"{name} would be a new employer. Is {other} meant?"
        if plain := [name for key, name in self.new.items() if key not in self.described]:
            yield f"New, with a plain sheet for you to fill in: {join_names(plain, 20)}."


@action(Act.Kind.SETUP)
def import_roster(act: Draft, plan: ImportPlan) -> None:
    """Service counts from today. The game's limits yield, since these people serve already."""
    if faults := plan.roster.faults():
        raise Refusal(f"Nothing was imported. {faults[0]}")
    if not plan.retainers and not plan.new:
        raise Refusal("There is nobody new to import.")
    act.overruling = True
    sheets.check_retainer_limit(act, len(plan.retainers))
    employers.check_employer_limit(act, len(plan.new))
    serving = [each for each in plan.retainers if not plan.is_a_candidate(each)]
    counts = {"retainer": len(serving), "employer": len(plan.new)}
    if imported := [pluralize(n, noun) for noun, n in counts.items() if n]:
        act.tell(f"Imported {join_names(imported)}")
    if serving:
        act.tell(f"{join_names([each.name for each in serving], 12)}.")
    _add_candidates(act, plan)
    masters = {key: act.own(employer) for key, employer in plan.known.items()}
    for key, name in plan.new.items():
        row = plan.described.get(key)
        masters[key] = employers.new_employer(
            act, name, row.sheet if row else {}, **(row.record if row else {})
        )
    characters = [each for each in dict.fromkeys(masters.values()) if not each.is_party]
    slots = Slots.of(act)
    for recruit in serving:
        leader = employer = masters[_key(recruit.employer)]
        if employer.is_party:
            named = masters.get(_key(recruit.leader)) if recruit.leader else None
            leader = named or slots.first_with_room(characters) or employer
        engagement = _enlist(act, recruit, engagements.Position(employer, leader, recruit.terms))
        if engagement.ended is None:
            slots.seat(engagement.retainer, leader)


def _add_candidates(act: Draft, plan: ImportPlan) -> None:
    waiting = list(filter(plan.is_a_candidate, plan.retainers))
    if not (plan.place and waiting):
        return
    names = join_names([each.name for each in waiting], 12)
    act.tell_gm(f"Looking for work in {plan.place}: {names}")
    for recruit in waiting:
        terms = plan.terms_of(recruit)
        record = recruit.record_with_items | {"starts": recruit.scores}
        if terms.upkeep:  # A candidate doesn't bargain over it, so has no place for it.
            upkeep = f"Upkeep: {act.system.coinage.show(terms.upkeep)}"
            record["gm_notes"] = f"{record['gm_notes']}\n{upkeep}".lstrip()
        candidates.new_candidate(
            act, plan.place, recruit.name, recruit.kind, recruit.sheet, terms, **record
        )


def _enlist(act: Draft, recruit: Recruit, post: engagements.Position) -> Engagement:
    retainer = sheets.new_retainer(
        act, recruit.name, recruit.kind, recruit.sheet, **recruit.record_with_items
    )
    engagement = engagements.engage(act, retainer, post, starting=recruit.scores)
    # A score from the file owes nothing to the leader's sheet, so editing that leaves it alone.
    act.change(
        engagement, basis={k: n for k, n in engagement.basis.items() if k not in recruit.scores}
    )
    if recruit.pay_percent != ORDINARY:
        engagements.scale_pay(act, engagement, recruit.pay_percent, act.today)
    payments.charge_fee(act, engagement, recruit.owed, "Brought forward")
    match recruit.status:
        case "dead" | "gone":
            departures.end(act, engagement, "died" if recruit.status == "dead" else "left", None)
            act.change(retainer, status=recruit.status)
        case "paid leave" | "unpaid leave":
            departures.set_leave(act, engagement, recruit.status)
    return engagement
