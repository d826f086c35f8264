"""The Hard bot, which plays from its study of both weapons."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from diedrop.attack import MAX_ARMOUR, Attacks
from diedrop.attack.resolver import Ints
from diedrop.games.duel import Allocate, DropHelm, Fight, Fighter, Setup, lying
from diedrop.games.duel.scoring import attack_of, scorer
from diedrop.games.duel.splits import scaled
from diedrop.grid import UNAFFECTED, Condition
from diedrop.lab.duel.easy import Aims, Easy, pickable
from diedrop.lab.duel.strategy import Side, Strategy, bearing_on, outlook, plan_under, strategy
from diedrop.lab.duel.study import Floats, HastyPlan, Study, best_attacks, plan_for, study
from diedrop.lab.duel.worth import Worths, weighed, worths
from diedrop.lab.plan import Plan
from diedrop.lab.throwers.attacker import cell_worths, net_damage

HELM_MARGIN = 0.01  # of a chance to win. A helm cannot be put back on, so a gain within the noise is not enough
SURE = 1e6  # hit points that a kill counts for, when a cell is picked
ToCome = tuple[tuple[str, float], ...]  # for each status that a fighter has, the share of its rounds still to begin


class Situation(NamedTuple):
    """All that bears on what the cells of an attack are worth."""

    target: int
    armour: int
    condition: Condition  # the attacker's, as far as it bears on the weapon
    to_come: tuple[ToCome, ToCome]  # the target's and the attacker's
    early: bool | None  # the target has over half their hit points; None stands for the whole fight

    @classmethod
    def of(cls, fight: Fight) -> Situation:
        attack = attack_of(fight)
        target, attacker = fight.fighters[attack.target], fight.fighters[attack.attacker]
        early = 2 * target.hp > fight.setup.characters[attack.target].hp
        if not (target.statuses or attacker.statuses):
            return cls(attack.target, target.armour, UNAFFECTED, ((), ()), early)
        to_come = _to_come(target, fight.round), _to_come(attacker, fight.round)
        return cls(attack.target, target.protection, bearing_on(fight.grid, attacker.condition), to_come, early)

    @property
    def on_the_whole(self) -> Situation:
        """With each status at its usual worth, as in the study."""
        return self._replace(to_come=((), ()), early=None)


def _to_come(fighter: Fighter, round_: int) -> ToCome:
    lasting = (each for each in fighter.statuses if each.until > round_)
    return tuple((each.name, min((each.until - round_) / each.status.rounds, 1)) for each in lasting)


class Hard(Easy):
    plan_kind = Plan

    def __init__(self, setup: Setup, seat: int, rng: random.Random) -> None:
        super().__init__(setup, seat, rng)
        self._solved: dict[tuple[object, ...], tuple[Side, Side, Strategy]] = {}
        self._plans: dict[Situation, Plan] = {}
        self._studies: dict[int, Study] = {}

    def allocate(self, fight: Fight) -> Allocate | DropHelm:
        own = fight.fighters[self.seat]
        splits, mix, chance = self._outlook(fight, own.armour)
        if own.helm and self._outlook(fight, own.armour - 1)[2] > chance + HELM_MARGIN:
            return DropHelm(self.seat)
        return Allocate(self.seat, *scaled(self.rng.choices(splits, mix)[0], own.dice))

    def _outlook(self, fight: Fight, armour: int) -> tuple[list[list[int]], list[float], float]:
        """Against the main enemy and in this armour: the splits, how often to play each, and the chance to win."""
        characters = self.setup.characters
        rival = min(fight.enemies(self.seat), key=lambda seat: (characters[seat].minion, fight.fighters[seat].hp))
        own, enemy = fight.fighters[self.seat], fight.fighters[rival]
        conditions = self._notable(own), self._notable(enemy)
        key = own.pool, armour, rival, enemy.pool, enemy.armour, conditions
        if key not in self._solved:
            sides = (
                self._side(self.seat, rival, own.pool, armour),
                self._side(rival, self.seat, enemy.pool, enemy.armour),
            )
            rolled, now = (
                self.setup.rules.rolled_initiative,
                (sides[0].under(conditions[0]), sides[1].under(conditions[1])),
            )
            self._solved[key] = *sides, strategy(*sides, rolled) if now == sides else outlook(*sides, rolled, now, 1)
        own_side, enemy_side, solved = self._solved[key]
        state = own_side.level(own.hp), enemy_side.level(enemy.hp)
        return solved.splits, self._mix(solved, state).tolist(), float(solved.value[state])

    def _notable(self, fighter: Fighter) -> Condition:
        """The statuses that call for another split. For a tick or a few dice it is only scaled: solving is dear."""
        return _without_slight(fighter.condition, fighter.pool) if fighter.statuses else UNAFFECTED

    def _mix(self, solved: Strategy, state: tuple[int, int]) -> Floats:
        return np.asarray(solved.mix[state])

    def _side(self, seat: int, other: int, pool: int, armour: int) -> Side:
        side = weighed(self._as_set_up(seat, other, self.plan_kind), self._worths(seat, other))
        return side._replace(dice=max(pool - armour, 1), armour=armour)

    def _as_set_up(self, seat: int, other: int, kind: type[Plan]) -> Side:
        character = self.setup.characters[seat]
        hp = 1 if character.minion else character.hp
        dice = character.pool.dice - character.armour
        return Side(plan_for(self.setup, seat, other, kind), dice, hp, character.armour, self.setup.rules.riposte)

    def _worths(self, seat: int, other: int, early: bool | None = None) -> Worths:
        """At one stage of the fight, or on the whole. Each takes a study and is rounded, so hasty studies serve."""
        sides = self._as_set_up(seat, other, HastyPlan), self._as_set_up(other, seat, HastyPlan)
        return worths(*sides, self.setup.rules.rolled_initiative, early, links=not self.plan_kind.hasty)

    def study_of(self, attacker: int) -> Study:
        if attacker not in self._studies:
            side = weighed(self._as_set_up(attacker, self.seat, self.plan_kind), self._worths(attacker, self.seat))
            self._studies[attacker] = study(side.plan)
        return self._studies[attacker]

    def _threats(self, fights: Sequence[Fight]) -> Attacks:
        """An enemy's attacks, with their statuses at what they are worth."""
        return scorer(fights, self.study_of(attack_of(fights[0]).attacker).plan.grid)()

    def target(self, fight: Fight) -> int:
        """The enemy nearest to falling, so that fewer strike back; among equals, any."""
        left = {seat: self._to_fell(fight, seat) + fight.fighters[seat].protection for seat in fight.enemies(self.seat)}
        return self.rng.choice([seat for seat in left if left[seat] == min(left.values())])

    def _to_fell(self, fight: Fight, seat: int) -> int:
        return 1 if self.setup.characters[seat].minion else fight.fighters[seat].hp

    def _plan(self, situation: Situation) -> Plan:
        """Its own attack, with each status at what it is worth just now."""
        if situation not in self._plans:
            plan = plan_for(self.setup, self.seat, situation.target, self.plan_kind)
            worth = self._worths(self.seat, situation.target, situation.early).less(*map(dict, situation.to_come))
            plan = plan.but(grid=worth.written_into(plan.grid), armour=min(situation.armour, MAX_ARMOUR))
            self._plans[situation] = plan_under(plan, situation.condition)
        return self._plans[situation]

    def attacks(self, fights: Sequence[Fight], dice: Ints) -> Aims:
        aim, velocity = np.empty((2, len(fights), 2))
        for situation, rows in _rows_by(self._aiming_for, fights).items():
            aim[rows], velocity[rows] = best_attacks(self._plan(situation), dice[rows])
        return aim, velocity

    def way_to_attack(self, fight: Fight) -> Hashable:
        return best_attacks(self._plan(self._aiming_for(fight)), fight.to_throw).tobytes()

    def _aiming_for(self, fight: Fight) -> Situation:
        """Each situation takes a search, which a weak attack does not repay; nor does a change to every amount."""
        situation = Situation.of(fight)
        situation = situation._replace(condition=Condition(situation.condition.names, UNAFFECTED.change))
        return situation if 2 * fight.to_throw >= self.character.pool.dice else situation.on_the_whole

    def defend(self, fights: Sequence[Fight]) -> list[int]:
        """Nothing against an attack that does no harm; else its share of the dice, beside the attacks to come."""
        through = self.study_of(attack_of(fights[0]).attacker).let_through
        attacks, dice = self._threats(fights), []
        for fight, threat, damage in zip(
            fights, net_damage(attacks) + attacks.self_damage, attacks.damage, strict=True
        ):
            to_come = sum(1 / len(fight.enemies(seat)) for seat in fight.waiting if seat in fight.enemies(self.seat))
            most = fight.most_defence if threat > 0 else 0
            if most and to_come and damage < self._to_fell(fight, self.seat):
                most = round(most * threat / (threat + to_come * max(through[0], 0)))
            # More dice are better, unless they are so many that one is likely to fumble the whole throw away.
            dice.append(int(through[: most + 1].argmin()) if self.setup.rules.fumble == "throw" else most)
        return dice

    def defences(self, fights: Sequence[Fight], dice: Ints) -> Aims:
        defender, dice_lying = self.study_of(attack_of(fights[0]).attacker).plan.defender, lying(*fights)
        assert dice_lying
        return defender.throws(dice, dice_lying, self._threats(fights))

    def picks(self, fights: Sequence[Fight]) -> Ints:
        """Each cell that could be picked is tried, and the one with the most merit is kept."""
        resolve = scorer(fights)
        best = resolve()
        left = pickable(best)
        if left.sum(axis=1).max() < 2:
            return best.pick
        worth = np.zeros(best.cells.shape)
        for situation, rows in _rows_by(Situation.of, fights).items():
            worth[rows] = cell_worths(self._plan(situation).grid)[best.cells[rows]]
        picks, most, every = best.pick, self._merit(fights, best, worth), np.arange(len(fights))
        while left.any():
            die = left.argmax(axis=1)
            tried = np.where(left[every, die], best.cells[every, die], picks)
            merit = self._merit(fights, resolve(pick=tried), worth)
            picks, most, left[every, die] = np.where(merit > most, tried, picks), np.maximum(merit, most), False
        return picks

    def _merit(self, fights: Sequence[Fight], attacks: Attacks, worth: Floats) -> Floats:
        """The hit points gained on the target, as far as they can be. Above all, a kill; above that, staying alive."""
        health = np.array(
            [(self._to_fell(each, self.seat), self._to_fell(each, attack_of(each).target)) for each in fights]
        )
        own, enemy = health.T
        left = np.minimum(own + attacks.healed - attacks.self_damage, np.maximum(own, self.character.hp))
        merit = attacks.damage + left + (worth * attacks.fires).sum(axis=1)
        return np.asarray(merit + SURE * (attacks.damage >= enemy) - 2 * SURE * (left <= 0))


def _rows_by(situation: Callable[[Fight], Situation], fights: Sequence[Fight]) -> dict[Situation, list[int]]:
    rows: dict[Situation, list[int]] = {}
    for row, fight in enumerate(fights):
        rows.setdefault(situation(fight), []).append(row)
    return rows


@lru_cache(maxsize=256)
def _without_slight(condition: Condition, pool: int) -> Condition:
    dice = condition.change.dice if abs(condition.change.dice) > pool / 2 else 0
    return Condition(condition.names, condition.change.model_copy(update={"hp": 0, "dice": dice}))
