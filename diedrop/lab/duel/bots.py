"""The bots. Easy plays at random; Hard plays from its study of both weapons. Neither sees a secret allocation."""

from __future__ import annotations

import random
from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from diedrop.attack import DEFENCE_STYLES, Attacks, centres
from diedrop.attack.resolver import Ints
from diedrop.errors import DiedropError
from diedrop.games.duel import Allocate, Defend, DropHelm, Event, Fight, Riposte, Setup, Target
from diedrop.games.duel.scoring import attack_of, fires, score
from diedrop.lab.aim import net_damage
from diedrop.lab.duel.strategy import Side, Strategy, strategy
from diedrop.lab.duel.study import Floats, Study, best_aims, defences, plan_for, study
from diedrop.physics import Hand

HELM_MARGIN = 0.01  # of a chance to win. A helm cannot be put back on, so a gain within the noise is not enough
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
                    study(plan_for(fight.setup, enemy, seat))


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
                return fires(seen, self.picks(seen, score(seen)))
        return [Riposte()] * len(seen)

    def hand(self, fights: Sequence[Fight]) -> Hand:
        """An attack or initiative roll depends on the number of dice alone, so it may be thrown ahead of time."""
        dice = np.array([fight.to_throw for fight in fights])
        aim: Floats = np.tile(fights[0].tray.centre, (len(dice), 1))
        velocity: Floats = np.zeros((len(dice), 2))
        if fights[0].phase == "attack":
            aim = self.aims(dice)
        elif fights[0].phase == "defence":
            aim, velocity = defences(fights[0].grid, *self.sweeps([fight.seen_by(self.seat) for fight in fights]))
        die, height, wobble = self.character.pool.die, self.setup.table.height, self.setup.wobble
        if len(fights) == 1:
            return Hand(int(dice[0]), die, aim[0], velocity[0], height, wobble)
        return Hand(dice, die, aim, velocity, height, wobble)

    def _fixed(self, fight: Fight) -> Allocate | None:
        split = fight.setup.characters[self.seat].allocation
        return Allocate(self.seat, *scaled(split, fight.fighters[self.seat].dice)) if split else None

    def allocate(self, fight: Fight) -> Allocate | DropHelm:
        dice = fight.fighters[self.seat].dice
        low, high = sorted(self.rng.sample(range(dice + 2), 2))  # every split is as likely as any other
        return Allocate(self.seat, low, high - low - 1, dice + 1 - high)

    def target(self, fight: Fight) -> int:
        return self.rng.choice(fight.enemies(self.seat))

    def aims(self, dice: Ints) -> Floats:
        grid = self.character.weapon
        cells = [index for index, cell in enumerate(grid.cells) if cell.technique and not cell.technique.hazard]
        return centres(grid)[self.rng.choices(cells or [-1], k=len(dice))]

    def defend(self, fights: Sequence[Fight]) -> list[int]:
        return [self.rng.randint(0, fight.most_defence) for fight in fights]

    def sweeps(self, fights: Sequence[Fight]) -> tuple[Sequence[int], Sequence[int]]:
        """The cell that each defence is thrown at, and the index of its style."""
        indices = self.setup.cells[attack_of(fights[0]).attacker]
        cells = [indices[self.rng.choice(attack_of(fight).lying).cell] for fight in fights]
        return cells, self.rng.choices(range(len(DEFENCE_STYLES)), k=len(fights))

    def picks(self, fights: Sequence[Fight], best: Attacks) -> Ints:
        luck = np.random.default_rng(self.rng.getrandbits(64)).random(best.cells.shape)
        return _pick_with_most(best, luck)


class Hard(Easy):
    def __init__(self, setup: Setup, seat: int, rng: random.Random) -> None:
        super().__init__(setup, seat, rng)
        self._solved: dict[tuple[int, ...], tuple[Side, Side, Strategy]] = {}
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
        key = own.pool, armour, rival, enemy.pool, enemy.armour
        if key not in self._solved:
            sides = (
                self._side(self.seat, rival, own.pool, armour),
                self._side(rival, self.seat, enemy.pool, enemy.armour),
            )
            self._solved[key] = *sides, strategy(*sides, self.setup.rules.rolled_initiative)
        own_side, enemy_side, solved = self._solved[key]
        state = own_side.level(own.hp), enemy_side.level(enemy.hp)
        return solved.splits, solved.mix[state].tolist(), float(solved.value[state])

    def _side(self, seat: int, other: int, pool: int, armour: int) -> Side:
        character = self.setup.characters[seat]
        hp = 1 if character.minion else character.hp
        return Side(plan_for(self.setup, seat, other), max(pool - armour, 1), hp, armour)

    def _study_of(self, attacker: int) -> Study:
        if attacker not in self._studies:
            self._studies[attacker] = study(plan_for(self.setup, attacker, self.seat))
        return self._studies[attacker]

    def target(self, fight: Fight) -> int:
        """The enemy nearest to falling, so that fewer strike back; among equals, any."""
        left = {seat: self._to_fell(fight, seat) + fight.fighters[seat].armour for seat in fight.enemies(self.seat)}
        return self.rng.choice([seat for seat in left if left[seat] == min(left.values())])

    def _to_fell(self, fight: Fight, seat: int) -> int:
        return 1 if self.setup.characters[seat].minion else fight.fighters[seat].hp

    def aims(self, dice: Ints) -> Floats:
        return best_aims(plan_for(self.setup, self.seat, self.seat), dice)

    def defend(self, fights: Sequence[Fight]) -> list[int]:
        """Nothing against an attack that does no harm; else its share of the dice, beside the attacks to come."""
        through = self._study_of(attack_of(fights[0]).attacker).let_through
        attacks, dice = score(fights), []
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

    def sweeps(self, fights: Sequence[Fight]) -> tuple[Sequence[int], Sequence[int]]:
        styles = self._study_of(attack_of(fights[0]).attacker).styles
        dice = np.minimum([fight.to_throw for fight in fights], len(styles) - 1)
        return score(fights).pick.tolist(), styles[dice].tolist()

    def picks(self, fights: Sequence[Fight], best: Attacks) -> Ints:
        """The most damage plus worth, unless plain damage would end it."""
        hardest = _pick_with_most(best, best.cell_damage)
        if (hardest == best.pick).all():
            return best.pick
        to_fell = np.array([self._to_fell(fight, attack_of(fight).target) for fight in fights])
        return np.where(score(fights, hardest).damage >= to_fell, hardest, best.pick)


def _pick_with_most(attacks: Attacks, merit: NDArray[Any]) -> Ints:
    """Of the cells that would not fire anyway, the one whose die has the most merit; failing that, the usual pick."""
    plain = [bool(each and not each.bonus and not each.hazard) for each in (c.technique for c in attacks.grid.cells)]
    able = attacks.beats & np.array([*plain, False])[attacks.cells]
    if not able.size:
        return attacks.pick
    cells = attacks.cells[np.arange(len(attacks)), np.where(able, merit, -1).argmax(axis=1)]
    return np.where(able.any(axis=1), cells, attacks.pick)
