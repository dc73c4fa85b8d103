"""Moving a retainer's scores, each move with its line of history."""

from collections.abc import Mapping, Sequence

from campaigns.acts import Draft
from campaigns.models import Campaign, Roll
from retainers.actions import ruling_causes, rulings
from retainers.models import Engagement, Retainer, ScoreEvent
from rules.effects import Answer, Ask, Shift
from rules.factors import BASE, Line
from rules.wording import signed

TRAIL = 8
LONGEST_REASON = 300


def open_scores(
    act: Draft, engagement: Engagement, given: Mapping[str, int] | None = None, reason: str = ""
) -> None:
    """Start each score that the retainer's kind has and the retainer lacks."""
    retainer = engagement.retainer
    own = retainer.starts | dict(given or {})
    starts = engagement.basis | own
    for key, track in act.system.scores.tracks_for(retainer.kind).items():
        if key not in retainer.scores:
            _store(act, retainer, key, start := track.clamp(starts[key]))
            reason = reason or f"Entered the service of {engagement.employer.mid_sentence}"
            note(act, retainer, key, reason, change=start, opening=True)
            if track.factors and key not in own:
                base = act.system.scores.base(key, engagement.leader.sheet)
                set_counted(act, retainer, key, {BASE: base._replace(adds=start)})


def shift(
    act: Draft, engagement: Engagement, key: str, by: int, reason: str, roll: Roll | None = None
) -> None:
    """Move a score, as far as its range allows. One who lacks the score is left alone."""
    retainer = engagement.retainer
    if key not in retainer.scores:
        return
    track, before = act.system.scores.tracks[key], retainer.scores[key]
    score, say = track.clamp(before + by), act.tell if track.public else act.tell_gm
    if score == before:
        say(f"{retainer}: {track.label} stays at its limit of {track.show(score)} ({reason})")
    else:
        _store(act, retainer, key, score)
        moves = "rises" if by > 0 else "falls"
        say(f"{retainer}: {track.label} {moves} to {track.show(score)} ({reason})")
    note(
        act, retainer, key, reason, change=score - before, at_limit=score != before + by, roll=roll
    )
    _review_lowest(act, engagement, key, before, by)


def count(
    act: Draft, engagement: Engagement, key: str, lines: Mapping[str, Line], moves: Sequence[Line]
) -> None:
    """Make these the lines of a sum, which moves by each of `moves` in turn."""
    retainer = engagement.retainer
    set_counted(act, retainer, key, lines)
    before = score = retainer.scores[key]
    for reason, by in moves:
        score += by
        note(act, retainer, key, reason[:LONGEST_REASON], change=by, score=score)
    if score != before:
        _store(act, retainer, key, score)
        _review_lowest(act, engagement, key, before, score - before)


def set_counted(act: Draft, retainer: Retainer, key: str, lines: Mapping[str, Line]) -> None:
    """Record what a sum has in it, without moving it."""
    stored = {name: list(line) for name, line in lines.items()}
    act.change(retainer, counted=retainer.counted | {key: stored})


def _review_lowest(act: Draft, engagement: Engagement, key: str, before: int, by: int) -> None:
    track, score = act.system.scores.tracks[key], engagement.retainer.scores[key]
    if track.when_lowest and engagement.ended is None:
        if score <= track.least and by < 0:
            rulings.open_ruling(act, engagement, track.when_lowest)
        elif before <= track.least < score:
            rulings.close(act, engagement.retainer, track.when_lowest.topic)


def shift_once(
    act: Draft, engagement: Engagement, key: str, by: int, reason: str, roll: Roll | None = None
) -> None:
    """As `shift`, unless the score has moved for this reason before."""
    retainer = engagement.retainer
    for ruling in rulings.pending(act, retainer):
        if any(
            each["reason"] == reason for each in ruling_causes.effects_of(ruling.answers, "shift")
        ):
            act.change(ruling, open=False)
    history = ScoreEvent.objects.of_score(retainer.id, key)
    if history.filter(reason=reason).exists():
        act.rely_on(retainer, "scores")
        act.tell_gm(f"{retainer} has had the {signed(by)} for that already.")
    else:
        shift(act, engagement, key, by, reason, roll)


def rescale(act: Draft, retainer: Retainer, moved: Mapping[str, int]) -> None:
    """After a change of rules, which may also have other words for a score, or drop it."""
    for key in retainer.scores.keys() - moved.keys():
        note(act, retainer, key, "Dropped from the rules", change=-retainer.scores[key], score=0)
    act.change(retainer, scores={key: retainer.scores[key] for key in moved})
    for key, score in moved.items():
        if score != (before := retainer.scores[key]):
            _store(act, retainer, key, score)
            note(act, retainer, key, "The rules changed", change=score - before)
        track = act.system.scores.tracks[key]
        if track.when_lowest and score > track.least:
            rulings.close(act, retainer, track.when_lowest.topic)
    publish(act, retainer)


def note(
    act: Draft, retainer: Retainer, key: str, reason: str, roll: Roll | None = None, **facts: object
) -> None:
    """Add a line to a score's history or, with no `key`, to the rolls that belong to none."""
    act.rely_on(retainer, "engagement_id")
    score = retainer.scores[key] if key else None
    facts = {"change": 0, "score": score, "roll_id": roll and roll.id} | facts
    act.add(ScoreEvent(retainer_id=retainer.id, track=key, reason=reason, **facts))


def _store(act: Draft, retainer: Retainer, key: str, score: int) -> None:
    act.change(retainer, scores=retainer.scores | {key: score})
    act.change(retainer, sheet=act.system.sheets.with_score(retainer.sheet, key, score))
    if key == next(iter(act.system.scores.tracks_for(retainer.kind)), None):
        act.change(retainer, trail=[*retainer.trail[1 - TRAIL :], score])
    publish(act, retainer)


def publish(act: Draft, retainer: Retainer) -> None:
    """Bring what players are told of the scores into line with the campaign's setting."""
    act.pin(act.campaign, "loyalty_shown")
    setting, shown = act.campaign.loyalty_shown, []
    for key, track in act.system.scores.tracks_for(retainer.kind).items():
        if retainer.makes_checks and key in retainer.scores:
            if setting == Campaign.LoyaltyShown.EXACT or track.public:
                shown.append(f"{track.label} {track.show(retainer.scores[key])}")
            elif setting == Campaign.LoyaltyShown.WORDS:
                word = track.word(retainer.scores[key])
                shown.append(f"{track.label}: {word}" if len(retainer.scores) > 1 else word)
    act.change(retainer, shown_score=" · ".join(shown))


def rebase(act: Draft, engagement: Engagement, old_basis: Mapping[str, int], cause: str) -> None:
    """Where a new leader or CHA would have started a score elsewhere, propose the difference.

    A sum follows its leader by itself.
    """
    retainer = engagement.retainer
    basis = act.system.scores.starting_scores(act.own(engagement.leader).sheet)
    act.change(engagement, basis=basis)
    for key, track in act.system.scores.tracks_for(retainer.kind).items():
        by = basis[key] - old_basis.get(key, basis[key])
        if by and retainer.makes_checks and not track.factors:
            _propose_difference(act, engagement, key, by, cause)


def _propose_difference(act: Draft, engagement: Engagement, key: str, by: int, cause: str) -> None:
    """It takes in any that is still open, so that a change and its reversal leave none."""
    name = act.system.scores.tracks[key].label
    opening = f"would now start with {name} "
    for earlier in rulings.pending(act, engagement.retainer):
        if earlier.text.startswith(opening):
            by += sum(each["by"] for each in ruling_causes.effects_of(earlier.answers, "shift"))
            act.change(earlier, open=False)
    if by:
        effects = (Shift(track=key, by=by, reason=cause),)
        answers = (
            Answer(label=f"{name} {signed(by)}", effects=effects),
            Answer(label="Leave as it is"),
        )
        text = f"{opening}{'higher' if by > 0 else 'lower'} by {abs(by)}. {cause}."
        rulings.open_ruling(act, engagement, Ask(topic="", text=text, answers=answers))
