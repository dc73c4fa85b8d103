"""The form that settles an expedition has the most fields of any."""

from urllib.parse import urlencode

from expeditions.forms import valuables
from rules import limits
from tests.visitor import Page


def inputs_for(form, person):
    return len(form.select(f"[name$='{person}'], [value='{person}']:not(option)"))


def test_a_full_campaign_with_everything_ticked_is_within_the_limit_on_fields(ose):
    aldric = ose.employer()
    ose.retainer("Wenna", aldric)
    form = ose.page("settle_afterwards").soup.select_one("#page-form")
    employer, retainer = (inputs_for(form, box["value"]) for box in form.select("[name=went]"))
    assert (employer, retainer) == (5, 8)
    people = limits.EMPLOYERS * (employer + limits.HOUSE_ROWS) + limits.RETAINERS * retainer
    assert people + 3 * valuables.MOST + len(form.select("[name]")) < limits.FORM_FIELDS


def test_past_the_limit_the_refusal_names_it(ose):
    def send(fields):
        body = urlencode({"key": "once"} | {f"f{n}": "" for n in range(fields - 1)})
        kind = "application/x-www-form-urlencoded"
        return Page(ose, ose.client.post(ose.url("settle_afterwards"), body, kind))

    assert send(65_000).status == 422
    page = send(65_001)
    assert (page.status, "The limit is 65,000 fields in one form." in page) == (413, True)
