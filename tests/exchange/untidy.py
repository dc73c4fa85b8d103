"""What the tests of untidy rosters share."""

from retainers.models import Retainer
from tests.exchange.test_roster_import import named

LEAVE_THE_TOTAL = "A total or a note, to leave out"
PAID = "Name,Employer,Class,Wage\nTam,Aldric,Thief,8 sp/day\nPell,Aldric,Fighter,2 gp/day\n"


def names(game):
    return [each.name for each in Retainer.of(game.campaign)]


def answered(game, text, answers):
    """Imports the text, which is refused until these questions, by their labels, are answered."""
    form = game.form("import_roster")
    form.preview(text=text)
    page = game.refused(form)
    assert page.error().startswith("Nothing was imported.")
    return answer(page, answers)


def answer(page, answers):
    form = page.form
    for label, option in answers.items():
        select = page.soup.find(id=page.soup.find("label", string=label)["for"])
        form.fill(**{select["name"]: select.find("option", string=option)["value"]})
    shown = form.preview()
    form.send()
    return shown


def armour_class(game, name):
    retainer = named(game, name)
    line = (
        game.now(game.campaign).system.sheets.retainer_profile(retainer.sheet, retainer.kind).line
    )
    return int(line.split()[1])
