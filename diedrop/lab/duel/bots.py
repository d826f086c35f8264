"""The bots. Easy plays at random; Hard plays from its study of both weapons. Neither sees a secret allocation."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from diedrop.attack import MAX_ARMOUR, Attacks, centres
from diedrop.attack.resolver import Ints
from diedrop.errors import DiedropError
from diedrop.games.duel import Allocate, Defend, DropHelm, Event, Fight, Fighter, Riposte, Setup, Target, lying
from diedrop.games.duel.scoring import attack_of, fires, score, scorer
from diedrop.grid import UNAFFECTED, Condition
from diedrop.lab.duel.strategy import Side, Strategy, outlook, plan_under, strategy
from diedrop.lab.duel.study import Floats, Study, best_attacks, plan_for, study
from diedrop.lab.duel.worth import Worths, weighed, worths
from diedrop.lab.plan import Plan
from diedrop.lab.throwers.attacker import cell_worths, net_damage
from diedrop.lab.throwers.defender import scripted
from diedrop.lab.throwers.thrower import Thrower
from diedrop.physics import Hand

HELM_MARGIN = 0.01  # of a chance to win. A helm cannot be put back on, so a gain within the noise is not enough
SURE = 1e6  # hit points that a kill counts for, when a cell is picked
_THINKING = Lock()  # a second thread waits for a study rather than making it again


def bot_move(fight: Fight, seed: int | None = None) -> Event | Hand:
    """What the bot in the actor's seat does: an event to play, or a hand to throw onto `lying(fight)`.

    It may be called from any thread. Hard's first move with a new weapon takes some seconds; see `prepare`.
    """
    if fight.over:
        raise DiedropError("the fight is over")
    with _THINKING:
        bot = bot_for(fight.setup, fight.actor, random.Random(seed))
        return bot.hand([fight]) if fight.to_throw else bot.choose([fight])[0]


def prepare(fight: Fight) -> None:
    """Have each Hard bot make its studies now, so that its moves come at once."""
    for seat in fight.standing:
        if fight.setup.seats[seat].player == "hard" and not fight.over:
            with _THINKING:
                Hard(fight.setup, seat, random.Random()).allocate(fight.seen_by(seat))
            for enemy in fight.enemies(seat):
                with _THINKING:
                    Hard(fight.setup, seat, random.Random()).study_of(enemy)


def bot_for(setup: Setup, seat: int, rng: random.Random) -> Easy:
    """A person's seat gets Hard, for a hint."""
    return (Easy if setup.seats[seat].player == "easy" else Hard)(setup, seat, rng)


def scaled(split: Sequence[int], dice: int) -> tuple[int, int, int]:
    """An allocation for a pool of another size: the same bid, and the rest in the same ratio."""
    bid, offence, defence = split
    if not offence + defence:
        return dice, 0, 0
    bid = min(bid, max(dice - 1, 0))
    offence = int((dice - bid) * offence / (offence + defence) + 0.5)
    return bid, offence, dice - bid - offence


Throws = tuple[Floats, Floats]  # aims and velocities
ToCome = tuple[tuple[str, float], ...]  # for each status that a fighter has, the share of its rounds still to begin


class Situation(NamedTuple):
    """All that bears on what the cells of an attack are worth."""

    target: int
    armour: int
    condition: Condition  # the attacker's
    to_come: tuple[ToCome, ToCome]  # the target's and the attacker's

    @classmethod
    def of(cls, fight: Fight) -> Situation:
        attack = attack_of(fight)
        target, attacker = fight.fighters[attack.target], fight.fighters[attack.attacker]
        to_come = _to_come(target, fight.round), _to_come(attacker, fight.round)
        return cls(attack.target, target.protection, attacker.condition, to_come)


def _to_come(fighter: Fighter, round_: int) -> ToCome:
    lasting = (each for each in fighter.statuses if each.until > round_)
    return tuple((each.name, min((each.until - round_) / each.status.rounds, 1)) for each in lasting)


class Easy:
    """One seat's bot. It answers many fights at once, all in the same phase and with the same attacker."""

    def __init__(self, setup: Setup, seat: int, rng: random.Random) -> None:
        self.setup, self.seat, self.rng = setup, seat, rng
        self.character = setup.characters[seat]

    def choose(self, fights: Sequence[Fight]) -> Sequence[Event]:
        seen = [fight.seen_by(self.seat) for fight in fights]
        match fights[0].phase:
            case "allocate":
                return [self._fixed(fight) or self.allocate(fight) for fight in seen]
            case "target":
                return [Target(self.target(fight)) for fight in seen]
            case "defend":
                return [Defend(dice) for dice in self.defend(seen)]
            case "pick":
                return fires(seen, self.picks(seen))
        return [Riposte()] * len(seen)

    def hand(self, fights: Sequence[Fight]) -> Hand:
        """An attack depends on the number of dice and its `Situation` alone, so it may be thrown ahead of time."""
        dice = np.array([fight.to_throw for fight in fights])
        if fights[0].phase == "defence":
            aim, velocity = self.defences([fight.seen_by(self.seat) for fight in fights], dice)
        elif fights[0].phase == "attack":
            aim, velocity = self.attacks(fights, dice)
        else:
            aim, velocity = np.tile(fights[0].tray.centre, (len(dice), 1)), np.zeros((len(dice), 2))
        thrower = Thrower(fights[0].tray, self.setup.table.height, self.setup.wobble, self.setup.speed_error)
        if len(fights) == 1:
            return thrower.hand(int(dice[0]), self.character.pool.die, aim[0], velocity[0])
        return thrower.hand(dice, self.character.pool.die, aim, velocity)

    def _fixed(self, fight: Fight) -> Allocate | None:
        split = fight.setup.characters[self.seat].allocation
        return Allocate(self.seat, *scaled(split, fight.fighters[self.seat].dice)) if split else None

    def allocate(self, fight: Fight) -> Allocate | DropHelm:
        dice = fight.fighters[self.seat].dice
        low, high = sorted(self.rng.sample(range(dice + 2), 2))  # every split is as likely as any other
        return Allocate(self.seat, low, high - low - 1, dice + 1 - high)

    def target(self, fight: Fight) -> int:
        return self.rng.choice(fight.enemies(self.seat))

    def attacks(self, fights: Sequence[Fight], dice: Ints) -> Throws:
        grid = self.character.weapon
        cells = [index for index, cell in enumerate(grid.cells) if cell.technique and not cell.technique.hazard]
        return centres(grid)[self.rng.choices(cells or [-1], k=len(dice))], np.zeros((len(dice), 2))

    def defend(self, fights: Sequence[Fight]) -> list[int]:
        return [self.rng.randint(0, fight.most_defence) for fight in fights]

    def defences(self, fights: Sequence[Fight], dice: Ints) -> Throws:
        """A sweep or a drop, at any cell with dice."""
        indices = self.setup.cells[attack_of(fights[0]).attacker]
        cells = [indices[self.rng.choice(attack_of(fight).lying).cell] for fight in fights]
        grid, sweeps = fights[0].grid, self.rng.choices((True, False), k=len(fights))
        return scripted(grid, centres(grid)[cells], sweeps)

    def picks(self, fights: Sequence[Fight]) -> Ints:
        best = score(fights)
        luck = np.random.default_rng(self.rng.getrandbits(64)).random(best.cells.shape)
        return _pick_with_most(best, luck)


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
        conditions = _notable(own), _notable(enemy)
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
        return solved.splits, solved.mix[state].tolist(), float(solved.value[state])

    def _side(self, seat: int, other: int, pool: int, armour: int) -> Side:
        side = weighed(self._as_set_up(seat, other), self._worths(seat, other))
        return side._replace(dice=max(pool - armour, 1), armour=armour)

    def _as_set_up(self, seat: int, other: int) -> Side:
        character = self.setup.characters[seat]
        hp = 1 if character.minion else character.hp
        dice = character.pool.dice - character.armour
        return Side(
            plan_for(self.setup, seat, other, self.plan_kind), dice, hp, character.armour, self.setup.rules.riposte
        )

    def _worths(self, seat: int, other: int) -> Worths:
        return worths(self._as_set_up(seat, other), self._as_set_up(other, seat), self.setup.rules.rolled_initiative)

    def study_of(self, attacker: int) -> Study:
        if attacker not in self._studies:
            side = weighed(self._as_set_up(attacker, self.seat), self._worths(attacker, self.seat))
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
            worth = self._worths(self.seat, situation.target).less(*map(dict, situation.to_come))
            plan = plan.but(grid=worth.written_into(plan.grid), armour=min(situation.armour, MAX_ARMOUR))
            self._plans[situation] = plan_under(plan, situation.condition)
        return self._plans[situation]

    def attacks(self, fights: Sequence[Fight], dice: Ints) -> Throws:
        aim, velocity = np.empty((2, len(fights), 2))
        for situation, rows in _by_situation(fights).items():
            aim[rows], velocity[rows] = best_attacks(self._plan(situation), dice[rows])
        return aim, velocity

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

    def defences(self, fights: Sequence[Fight], dice: Ints) -> Throws:
        defender, dice_lying = self.study_of(attack_of(fights[0]).attacker).plan.defender, lying(*fights)
        assert dice_lying
        return defender.throws(dice, dice_lying, self._threats(fights))

    def picks(self, fights: Sequence[Fight]) -> Ints:
        """Each cell that could be picked is tried, and the one with the most merit is kept."""
        resolve = scorer(fights)
        best = resolve()
        left = _pickable(best)
        if left.sum(axis=1).max() < 2:
            return best.pick
        worth = np.zeros(best.cells.shape)
        for situation, rows in _by_situation(fights).items():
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


def _by_situation(fights: Sequence[Fight]) -> dict[Situation, list[int]]:
    rows: dict[Situation, list[int]] = {}
    for row, fight in enumerate(fights):
        rows.setdefault(Situation.of(fight), []).append(row)
    return rows


def _notable(fighter: Fighter) -> Condition:
    """The statuses that call for another split. For a tick or a few dice, the usual one is scaled: solving is dear."""
    if not fighter.statuses:
        return UNAFFECTED
    return _without_slight(fighter.condition, fighter.pool)


@lru_cache(maxsize=256)
def _without_slight(condition: Condition, pool: int) -> Condition:
    dice = condition.change.dice if abs(condition.change.dice) > pool / 2 else 0
    return Condition(condition.names, condition.change.model_copy(update={"hp": 0, "dice": dice}))


def _pickable(attacks: Attacks) -> NDArray[np.bool_]:
    """The dice that stand for a cell which beats its cost and would not fire anyway."""
    plain = [bool(each and not each.bonus and not each.hazard) for each in (c.technique for c in attacks.grid.cells)]
    return np.asarray(attacks.beats & np.array([*plain, False])[attacks.cells])


def _pick_with_most(attacks: Attacks, merit: NDArray[Any]) -> Ints:
    """Of the cells that would not fire anyway, the one whose die has the most merit; failing that, the usual pick."""
    able = _pickable(attacks)
    if not able.size:
        return attacks.pick
    cells = attacks.cells[np.arange(len(attacks)), np.where(able, merit, -1).argmax(axis=1)]
    return np.where(able.any(axis=1), cells, attacks.pick)
