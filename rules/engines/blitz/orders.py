"""The orders that a Company can be given."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from rules.capabilities.companies import (
    Board,
    Company,
    CompanyMember,
    CompanyRules,
    Order,
    OrderCall,
    OrderOutcome,
)
from rules.engines.blitz import board, detachments, fights, growth, hits, pool
from rules.engines.blitz.book import BlitzBook
from rules.engines.blitz.state import CompanyInPlay, CompanyState
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal


class BlitzCompanies(CompanyRules):
    """The company rules of Blitz Eternal."""

    capacity_label = "Command Capacity"
    pool_reads = ("personal_dice", "hits_on")

    def __init__(self, book: BlitzBook, players_command: bool) -> None:
        self.book, self.players_command, order = book, players_command, self._order
        self.orders = {
            "recruit": order("Recruit", growth.recruit, growth.recruit_fields),
            "rename": order("Name", growth.rename, growth.name_fields),
            "retrain": order("Retrain", growth.retrain, growth.retrain_fields),
            "equip": order("Change kit", growth.equip, growth.kit_fields),
            "character": order("Save", growth.edit_character, growth.character_fields),
            "points": order(
                "Grant points", growth.grant_points, growth.points_fields, gm_only=True
            ),
            "buy_bond": order("Raise Bond", growth.buy_bond),
            "pick": order("Pick", growth.pick, growth.pick_fields),
            "reserve": order("Change places", growth.reserve),
            "transfer": order("Transfer", growth.transfer, growth.transfer_fields),
            "downtime": order("Downtime", growth.downtime),
            "start": order("Start a fight", fights.start),
            "next_round": order("Next round", fights.next_round),
            "end": order("End the fight", fights.end),
            "roll": order("Roll the Pool", pool.roll, pool.roll_fields),
            "assign": order("Assign the hits", hits.assign, hits.assign_fields),
            "struck": order("Take the hits", hits.take_hits, hits.take_hits_fields),
            "shadow_step": order("Shadow Step", fights.shadow_step),
            "presence": order("Weaken", fights.presence, fights.presence_fields),
            "hand": order("Give Guard", fights.steady_hand, fights.ally_fields),
            "priest": order("Heal", fights.priest, fights.ally_fields),
            "heal": order("Recover", fights.heal),
            "brew": order("Brew", fights.brew),
            "fall": order("Fall", fights.fall),
            "take_over": order("Take over", fights.take_over),
            "by_hand": order("Split", detachments.by_hand, detachments.by_hand_fields),
            "by_square": order("Split", detachments.by_square, detachments.by_square_fields),
        }

    def _order(
        self,
        label: str,
        make: Callable[[CompanyInPlay, OrderCall], OrderOutcome],
        field_specs: Callable[
            [CompanyInPlay, str], tuple[FieldSpec, ...]
        ] = lambda company, about: (),
        **rest: Any,
    ) -> Order:
        return Order(
            label,
            lambda call: make(CompanyInPlay(self.book, call.company), call),
            lambda company, about: field_specs(CompanyInPlay(self.book, company), about),
            **rest,
        )

    def belongs(self, sheet: Sheet, fills_slot: bool) -> bool:
        return fills_slot or bool(sheet["reserve"])

    def objections_to_recruiting(self, state: Mapping[str, Any]) -> list[str]:
        return growth.outside_downtime(CompanyState.model_validate(state), "A slot is filled")

    def after_transfer(
        self, key: str, state: Mapping[str, Any], former: Mapping[str, Any]
    ) -> Mapping[str, Any]:
        here, there = CompanyState.model_validate(state), CompanyState.model_validate(former)
        if not (here.fight and there.fight):
            return state
        here.fight.take_in(key, there.fight)
        return here.stored()

    def check_state(self, state: Mapping[str, Any]) -> None:
        CompanyState.model_validate(state)

    def board(self, company: Company) -> Board:
        return board.board(CompanyInPlay(self.book, company))

    def read_member(self, line: str) -> Sheet:
        if not (found := re.fullmatch(r"([a-z]+)[ ,:]*(?:bond )?([0-9]?)", line.lower())):
            raise Refusal(f"“{line}” is not a role and a Bond.", "company")
        return {"role": found[1], "bond": int(found[2] or 0)}

    def try_pool(
        self, leader: Sheet, members: Sequence[Sheet], rng: Random, typed: Sequence[int] | None
    ) -> dict[str, Any]:
        led = tuple(CompanyMember(str(n), "", sheet, 1) for n, sheet in enumerate(members))
        return pool.calculate_pool(
            CompanyInPlay(self.book, Company("", leader, {}, led, {})), rng, typed
        )
