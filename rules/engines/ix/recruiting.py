"""Building an Ix retainer from a role, a template and starting values."""

from collections import Counter
from random import Random

from rules.capabilities.recruiting import Applicant, Job, NewHire, Recruiting, Search
from rules.engines.ix.book import IxRole
from rules.engines.ix.sheets import IxSheets, from_template
from rules.field_specs import FieldSpec, Sheet, fill
from rules.kinds import NOT_PEOPLE
from rules.people import PersonGenerator
from rules.terms import Terms, show_wage

REWARDS = (("none", "No"), ("season", "A season’s wage prepaid"), ("loyalty", "Loyalty one higher"))
FIGHTS = (("usual", "As the role has it"), ("yes", "Yes"), ("no", "No"))


class IxRecruiting(Recruiting):
    """Everyone is built from the book's packages, by the GM's choices or at random."""

    def __init__(self, sheets: IxSheets) -> None:
        book = sheets.book
        self.sheets, self.book, self.sources = sheets, book, book.sources
        self.jobs = {key: self._job(role) for key, role in book.roles.items()}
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
        if kind in NOT_PEOPLE:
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
        return Terms(upkeep=0 if kind == "vehicle" else self.book.upkeep)

    def applicants(self, search: Search, count: int, generator: PersonGenerator) -> list[Applicant]:
        hires = [key for key, package in self.book.packages.items() if not package.follower]
        found, rng = [], generator.rng
        for _ in range(count):
            role = search.job or self._any_role(search.source, rng)
            built = self.build({"role": role, "package": rng.choice(hires)}, "retainer")
            sheet = self.sheets.retainer_sheet(built.sheet)
            found.append(
                Applicant(generator.personality(built.gear), sheet, built.terms, built.scores)
            )
        return found

    def _any_role(self, source: str, rng: Random) -> str:
        """By the source's odds for each template, of those that some role has."""
        roles, odds = self.book.roles, self.book.sources[source].templates
        of_template = Counter(role.template for role in roles.values())
        weights = [
            odds.get(role.template, 0) / of_template[role.template] for role in roles.values()
        ]
        return rng.choices(list(roles), weights if any(weights) else None)[0]

    def _job(self, role: IxRole) -> Job:
        template = self.book.templates[role.template]
        wage = show_wage(self.book.tiers[template.tier].wage, "day", self.book.coinage)
        return Job(role.label, template.label, wage)
