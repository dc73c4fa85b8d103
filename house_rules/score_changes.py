"""What a change of rules does to scores: some are gained, some lost, and some move."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from campaigns.acts import Draft
from campaigns.models import Campaign
from house_rules.sheet_changes import SheetChanges
from retainers import sums
from retainers.actions import scores
from retainers.models import Engagement, Retainer, Ruling
from rules.factors import BASE
from rules.field_specs import Sheet
from rules.house.pruning import Pruner
from rules.system import System


@dataclass
class ScoreChanges:
    """`stretch` keeps a score as far along its new range as it was along the old."""

    campaign: Campaign
    old: System
    new: System
    stretch: bool

    def notes(self) -> Iterator[tuple[str, str]]:
        """What would happen, and to whom."""
        old, new = self.old.scores, self.new.scores
        people = Retainer.of(self.campaign).exclude(status=Retainer.Status.STEPPED_UP)
        for retainer in people if self._are_any else ():
            after = self.after(retainer)
            was, now = old.tracks_for(retainer.kind), new.tracks_for(retainer.kind)
            for key, track in (was | now).items():
                before = retainer.scores.get(key) if key in was else None
                if key not in now and before is not None:
                    yield f"{track.label} is lost", f"{retainer} ({before})"
                elif key in now and key in after and before is None:
                    yield f"{track.label} is gained", f"{retainer} ({after[key]})"
                elif key in now and after.get(key) != before:
                    yield f"{track.label} changes", f"{retainer} ({before} to {after[key]})"

    def after(self, retainer: Retainer) -> dict[str, int]:
        """Their scores once the act is over, and its sums have been counted again."""
        return self._of_those_serving.get(retainer.id) or self._kept(retainer)

    def apply(self, act: Draft) -> None:
        """The sheets must be up to date. Sums are counted again as the act finishes."""
        self._prune_rulings(act)
        if not self._are_any:
            return
        retainers = {each.id: act.own(each) for each in Retainer.of(act.campaign)}
        for retainer in retainers.values():
            self._carry_over(act, retainer)
        for stored in Engagement.of(act.campaign).select_related("leader"):
            engagement, leader = act.own(stored), act.own(stored.leader)
            act.change(engagement, basis=self._basis(stored, leader.sheet))
            retainer = engagement.retainer = retainers[engagement.retainer_id]
            engagement.leader = leader
            if retainer.engagement_id != engagement.id:
                continue
            for key in self._newly_summed & retainer.scores.keys():
                base = self.new.scores.base(key, leader.sheet)
                scores.set_counted(act, retainer, key, {BASE: base})
            if engagement.ended is None:
                scores.open_scores(act, engagement, reason="Added to the rules")

    @cached_property
    def _are_any(self) -> bool:
        """A sum's lines and a score's start are read from the employer's sheet."""
        old, new = (
            (list(each.scores.tracks.items()), each.sheets.employer_fields, each.scores.read_by)
            for each in (self.old, self.new)
        )
        return old != new

    @cached_property
    def _newly_summed(self) -> set[str]:
        """Such a score stays where it is, as its base and its shifts, and its factors are added."""
        return self.new.scores.sums.keys() - self.old.scores.sums.keys()

    @cached_property
    def _of_those_serving(self) -> dict[UUID, dict[str, int]]:
        spells = list(sums.stored_spells(self.campaign)) if self._are_any else []
        sheets, after = SheetChanges(self.campaign, self.old, self.new), {}
        for each in (spell for spell in spells if spell.ended is None):
            retainer = each.retainer
            each.leader.sheet = sheets.after(each.leader)
            starts = self.new.scores.starting_scores(each.leader.sheet)
            starts |= self._rescaled(retainer.starts)
            gained = {key: starts[key] for key in self.new.scores.tracks_for(retainer.kind)}
            after[retainer.id] = gained | self._kept(retainer)
        for summed in sums.work_out(self.new, spells, self.campaign.today):
            counted = summed.counted or {BASE: summed.lines[BASE]}
            by = sums.total(summed.lines) - sums.total(counted)
            after[summed.engagement.retainer_id][summed.key] += by
        return after

    def _kept(self, retainer: Retainer) -> dict[str, int]:
        """The scores that they keep. One that is no longer a sum loses what its factors gave."""
        kept = dict(retainer.scores)
        for key in retainer.counted.keys() - self.new.scores.sums.keys():
            lines = sums.counted_lines(retainer, key) or {}
            kept[key] -= sum(line.adds for name, line in lines.items() if name != BASE)
        return self._rescaled(kept)

    def _rescaled(self, values: Mapping[str, int]) -> dict[str, int]:
        """Those that the new rules have, within their new ranges."""
        old, new = self.old.scores.tracks, self.new.scores.tracks
        return {
            key: new[key].stretched(score, old[key]) if self.stretch else new[key].clamp(score)
            for key, score in values.items()
            if key in new and key in old
        }

    def _prune_rulings(self, act: Draft) -> None:
        old, new = self.old.scores, self.new.scores
        pruner = Pruner(
            old.tracks.keys() - new.tracks.keys(), old.checks.keys() - new.checks.keys()
        )
        if pruner.scores or pruner.checks:
            for ruling in map(act.own, Ruling.of(act.campaign).open()):
                if pruner.leaves_nothing(ruling.answers):
                    act.change(ruling, open=False)
                else:
                    act.change(ruling, answers=pruner.pruned(ruling.answers))

    def _carry_over(self, act: Draft, retainer: Retainer) -> None:
        kept, summed = self._kept(retainer), self.new.scores.sums
        was_first, first = (
            next(iter(each.scores.tracks_for(retainer.kind)), "") for each in (self.old, self.new)
        )
        if first and first == was_first:
            trail = [self._rescaled({first: score})[first] for score in retainer.trail]
        else:
            trail = [kept[first]] if first in kept else []
        act.change(
            retainer,
            trail=trail,
            starts=self._rescaled(retainer.starts),
            picks={key: picks for key, picks in retainer.picks.items() if key in summed},
            counted={key: lines for key, lines in retainer.counted.items() if key in summed},
        )
        scores.rescale(act, retainer, kept)

    def _basis(self, stored: Engagement, leader: Sheet) -> dict[str, int]:
        """Otherwise the next change of leader would propose the change of rules as a shift."""
        starts = self.new.scores.starting_scores(leader)
        if stored.basis == self.old.scores.starting_scores(stored.leader.sheet):
            return starts
        gained = {key: n for key, n in starts.items() if key not in self.old.scores.tracks}
        return self._rescaled(stored.basis) | gained
