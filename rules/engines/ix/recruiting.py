"""Building an Ix retainer from a role, a template and starting values."""

from collections.abc import Sequence
from random import Random

from rules.capabilities.recruiting import Applicant, NewHire, Recruiting
from rules.dice import parse_dice
from rules.engines.ix.sheets import IxSheets, from_template
from rules.field_specs import FieldSpec, Sheet, fill
from rules.people import PersonGenerator
from rules.terms import Terms

REWARDS = (("none", "No"), ("season", "A season’s wage prepaid"), ("loyalty", "Loyalty one higher"))
FIGHTS = (("usual", "As the role has it"), ("yes", "Yes"), ("no", "No"))


class IxRecruiting(Recruiting):
    """Everyone is built from the book's packages, by the GM's choices or at random."""

    search_dice = parse_dice("1d3")

    def __init__(self, sheets: IxSheets) -> None:
        book = sheets.book
        self.sheets, self.book, self.sources = sheets, book, book.sources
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

    def build(self, choices: Sheet, kind: str) -> NewHire:
        book, chosen = self.book, fill(self.builder, choices)
        if kind == "animal":
            return NewHire({"duties": chosen["duties"], "intellect": 1}, {}, self.usual_terms(kind))
        role, package = book.roles[chosen["role"]], book.packages[chosen["package"]]
        key = role.template if chosen["template"] == "usual" else chosen["template"]
        template, sheet = book.templates[key], from_template(book, key, role)
        sheet["duties"] = chosen["duties"] or sheet["duties"]
        sheet["combat"] = {"yes": True, "no": False}.get(chosen["fights"], sheet["combat"])
        sheet["bond"] = chosen["bond"] or (
            "friendship or a shared cause" if package.follower else ""
        )
        scores = dict(package.scores)
        if chosen["reward"] == "loyalty":
            scores["loyalty"] = book.tracks["loyalty"].clamp(scores["loyalty"] + 1)
        wage = 0 if package.follower else book.tiers[template.tier].wage
        return NewHire(
            sheet=sheet,
            scores=scores,
            terms=Terms(wage=wage, upkeep=self.usual_terms(kind).upkeep),
            gear=", ".join(filter(None, [role.gear, template.gear])),
            prepaid_days=book.season if chosen["reward"] == "season" else 0,
        )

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
        generator, odds, found = (
            PersonGenerator(rng, known, self.people),
            self.book.sources[source].templates,
            [],
        )
        hires = [key for key, package in self.book.packages.items() if not package.follower]
        for _ in range(sum(faces) * (2 if large_town else 1)):
            (template,) = rng.choices(list(odds), list(odds.values()))
            roles = [key for key, role in self.book.roles.items() if role.template == template]
            built = self.build(
                {"role": rng.choice(roles), "package": rng.choice(hires)}, "retainer"
            )
            sheet = self.sheets.retainer_sheet(built.sheet)
            found.append(
                Applicant(generator.personality(built.gear), sheet, built.terms, built.scores)
            )
        return found
