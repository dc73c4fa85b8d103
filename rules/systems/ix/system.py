from collections.abc import Mapping, Sequence
from random import Random

from rules.checks import Situation
from rules.dice import dice_of
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet, fill
from rules.folk import Crowd
from rules.systems.advancement import Advancement
from rules.systems.base import Applicant, Built, Event, Profile, System
from rules.systems.ix import sheets
from rules.systems.ix.book import Book
from rules.systems.ix.checks import CorruptionCheck, TraitCheck
from rules.systems.ix.moves import moves
from rules.terms import Terms
from rules.wording import counted
from rules.xp import XpSplit

REWARDS = (("none", "No"), ("season", "A season’s wage prepaid"), ("loyalty", "Loyalty one higher"))
FIGHTS = (("usual", "As the role has it"), ("yes", "Yes"), ("no", "No"))
LEAST_WOUNDS = -99


class SessionXp(Advancement):
    """Characters earn XP for each game session, and none for treasure."""

    for_retainers = False

    def __init__(self, book: Book) -> None:
        self.merits = book.merits
        self.field_specs = (
            FieldSpec("sessions", "Game sessions", 1, 0, 1_000),
            FieldSpec(
                "each", "XP a session", book.session_xp, 0, 1_000, hint="The book gives 15 to 20."
            ),
        )

    def divide(
        self, options: Sheet, treasure: int, characters: int, retainers: int
    ) -> tuple[XpSplit, str]:
        xp = options["sessions"] * options["each"]
        line = f"{counted(options['sessions'], 'session')}: {xp:,} XP to each character."
        return XpSplit(xp, 0, 0), line if xp else ""


class Ix(System):
    employer_fields = sheets.EMPLOYER_BLANKS
    search_dice = dice_of("1d3")
    hp_label = "Wounds"
    hp_hint = "Strain comes off Wounds, one for one."
    least_hp = LEAST_WOUNDS
    hazard_pay = True
    step_up_fields = (
        FieldSpec("concept", "Their species and career", ""),
        FieldSpec(
            "starting_xp",
            "Their species’ starting XP",
            0,
            0,
            10_000,
            hint="From the Player’s Guide",
        ),
        FieldSpec("earned_share", "Add the other characters’ average XP earned in play", True),
    )

    def __init__(self, book: Book) -> None:
        self.book, self.switches = book, {}
        super().__init__(book)
        self.stand_ins, self.tracks, self.sources = book.stand_ins, book.tracks, book.sources
        self.retainer_fields = tuple(sheets.retainer_fields(book))
        self.checks = {
            key: (CorruptionCheck if key == "corruption" else TraitCheck)(key, book)
            for key in book.checks
        }
        self.moves, self.advancement, self.pay_scales = (
            moves(book),
            SessionXp(book),
            book.hazard_pay,
        )
        packages, templates, roles = (
            tuple((key, each.label) for key, each in table.items())
            for table in (book.packages, book.templates, book.roles)
        )
        stand_in = book.stand_ins["packages"]
        self.builder = (
            FieldSpec("role", "Role package", roles[0][0], choices=roles, hint=stand_in),
            FieldSpec(
                "template",
                "Stat template",
                "usual",
                choices=(("usual", "The role’s usual"), *templates),
            ),
            FieldSpec(
                "package", "Starting values", packages[0][0], choices=packages, hint=stand_in
            ),
            FieldSpec(
                "reward",
                "Given as a reward",
                "none",
                choices=REWARDS,
                hint=book.stand_ins["season"],
            ),
            FieldSpec("duties", "Agreed duties", "", hint="Empty for the role’s usual"),
            FieldSpec("fights", "Combat is among them", "usual", choices=FIGHTS),
            FieldSpec("bond", "A follower’s bond", "", hint="Why they serve, if not for coin"),
        )

    def build(self, choices: Sheet, kind: str) -> Built:
        book, chosen = self.book, fill(self.builder, choices)
        if kind == "animal":
            return Built({"duties": chosen["duties"], "intellect": 1}, {}, self.usual_terms(kind))
        role, package = book.roles[chosen["role"]], book.packages[chosen["package"]]
        key = role.template if chosen["template"] == "usual" else chosen["template"]
        template, sheet = book.templates[key], sheets.from_template(book, key, role)
        sheet["duties"] = chosen["duties"] or sheet["duties"]
        sheet["combat"] = {"yes": True, "no": False}.get(chosen["fights"], sheet["combat"])
        sheet["bond"] = chosen["bond"] or "friendship or a shared cause" * package.follower
        scores = dict(package.scores)
        if chosen["reward"] == "loyalty":
            scores["loyalty"] = book.tracks["loyalty"].clamp(scores["loyalty"] + 1)
        wage = 0 if package.follower else book.tiers[template.tier].wage
        return Built(
            sheet=sheet,
            scores=scores,
            terms=Terms(wage=wage, upkeep=self.usual_terms(kind).upkeep),
            gear=", ".join(filter(None, [role.gear, template.gear])),
            prepaid_days=book.season if chosen["reward"] == "season" else 0,
        )

    def retainer_sheet(self, values: Sheet) -> Sheet:
        sheet = super().retainer_sheet(values)
        sheets.read_skills(sheet["skills"])
        return sheet

    def one_of(self, sheet: Sheet) -> Sheet:
        """The group's Service Marks stay with the group."""
        return sheet | {"marks": 0}

    def employer_profile(self, sheet: Sheet) -> Profile:
        total = f" of {sheet['starting_xp'] + sheet['xp']:,}" if sheet["starting_xp"] else ""
        return Profile(sheet["concept"], f"{sheet['xp']:,}{total} XP earned in play")

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        return sheets.profile(self.book, sheet, kind)

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        return dict(next(iter(self.book.packages.values())).scores)

    def usual_terms(self, kind: str) -> Terms:
        return Terms(upkeep=self.book.upkeep)

    def applicants(
        self,
        source: str,
        faces: Sequence[int],
        *,
        large_town: bool,
        party: Sequence[Sheet],
        known: str,
        rng: Random,
    ) -> list[Applicant]:
        crowd, odds, found = Crowd(rng, known, self.folk), self.book.sources[source].templates, []
        hires = [key for key, package in self.book.packages.items() if not package.follower]
        for _ in range(sum(faces) * (2 if large_town else 1)):
            (template,) = rng.choices(list(odds), list(odds.values()))
            roles = [key for key, role in self.book.roles.items() if role.template == template]
            built = self.build(
                {"role": rng.choice(roles), "package": rng.choice(hires)}, "retainer"
            )
            sheet = self.retainer_sheet(built.sheet)
            found.append(Applicant(crowd.personality(built.gear), sheet, built.terms, built.scores))
        return found

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        return self.book.events.get(event, ())

    def stepped_up(
        self, retainer: Sheet, options: Mapping[str, object], party: Sequence[Sheet]
    ) -> Sheet:
        chosen = fill(self.step_up_fields, options)
        average = sum(sheet["xp"] for sheet in party) // max(len(party), 1)
        return chosen | {
            "concept": chosen["concept"] or retainer["role"],
            "xp": average * chosen["earned_share"],
        }
