from retainers.upgrades import ruling_answers


def test_released_rulings_get_the_answers_that_the_journal_tells_of():
    rulings = [
        {"retainer_id": 1, "text": "is down.", "day": day, "open": False, "voided": False}
        for day in (1, 3, 5, 9)
    ]
    told = [(6, "Dead", True), (5, "Limps", False), (2, "Lives", False)]
    acts = [
        {"day": day, "undone": undone, "story": ["A line", f"Ruling: Tam is down. Answer: {said}."]}
        for day, said, undone in told
    ]
    ruling_answers.fill_in(rulings, {1: "Tam"}, acts)
    assert [each.get("answer") for each in rulings] == ["Lives", None, "Limps", None]
