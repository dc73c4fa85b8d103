import pytest


def test_sums_are_typed_into_money_and_number_boxes(ose):
    tam = ose.retainer("Tam", ose.employer(), wage="3 x 5 sp", hp_max="4+3", xp="60+175")
    assert (ose.service(tam).wage, tam.hp, tam.sheet["xp"]) == (150, 7, 235)


def test_a_box_for_a_number_takes_text_and_brings_up_a_keypad_with_a_plus(ose):
    ose.employer()
    soup = ose.page("enlist").soup
    level, bonus = (soup.select_one(f"[name={name}]") for name in ("level", "ac_bonus"))
    assert (level["type"], level["inputmode"]) == ("text", "tel")
    assert not bonus.has_attr("inputmode"), "A keypad may have no minus."


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("wage", "1.200 gp", "“1.200” can be read in two ways. Write 1200 or 1.2."),
        ("xp", "2.000", "“2.000” can be read in two ways. Write 2000 or 2."),
        ("level", "30+7", "The most is 36."),
        ("level", "1+", "Enter a whole number."),
    ],
)
def test_an_unclear_number_is_refused_and_kept(ose, field, typed, message):
    form = ose.form("enlist").fill(name="Tam", employer=ose.party)
    page = form.post(**{field: typed})
    assert (page.error(field), page.form.values[field]) == (message, typed)
