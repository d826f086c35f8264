"""The Easy bot, which plays at random. Hard keeps its frame, and makes each choice anew."""

import random
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from diedrop.attack import Attacks, centres
from diedrop.attack.grid_arrays import PLAIN, arrays_of
from diedrop.attack.resolver import Ints, Mask
from diedrop.games.duel import Allocate, Defend, DropHelm, Event, Fight, Riposte, Setup, Target
from diedrop.games.duel.scoring import attack_of, fires, score
from diedrop.games.duel.splits import scaled
from diedrop.lab.duel.study import Floats
from diedrop.lab.throwers.defender import scripted
from diedrop.lab.throwers.thrower import Thrower
from diedrop.physics import Hand

Aims = tuple[Floats, Floats]  # aims and velocities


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

    def attacks(self, fights: Sequence[Fight], dice: Ints) -> Aims:
        grid = self.character.weapon
        cells = [index for index, cell in enumerate(grid.cells) if cell.technique and not cell.technique.hazard]
        return centres(grid)[self.rng.choices(cells or [-1], k=len(dice))], np.zeros((len(dice), 2))

    def way_to_attack(self, fight: Fight) -> Hashable:
        """The same for two attacks that it would throw alike."""
        return None

    def defend(self, fights: Sequence[Fight]) -> list[int]:
        return [self.rng.randint(0, fight.most_defence) for fight in fights]

    def defences(self, fights: Sequence[Fight], dice: Ints) -> Aims:
        """A sweep or a drop, at any cell with dice."""
        indices = self.setup.cells[attack_of(fights[0]).attacker]
        cells = [indices[self.rng.choice(attack_of(fight).lying).cell] for fight in fights]
        grid, sweeps = fights[0].grid, self.rng.choices((True, False), k=len(fights))
        return scripted(grid, centres(grid)[cells], sweeps)

    def picks(self, fights: Sequence[Fight]) -> Ints:
        best = score(fights)
        luck = np.random.default_rng(self.rng.getrandbits(64)).random(best.cells.shape)
        return _pick_with_most(best, luck)


def pickable(attacks: Attacks) -> Mask:
    """The dice that stand for a cell which beats its cost and would not fire anyway."""
    return np.asarray(attacks.beats & (arrays_of(attacks.grid).roles[attacks.cells] == PLAIN))


def _pick_with_most(attacks: Attacks, merit: NDArray[Any]) -> Ints:
    """Of the cells that would not fire anyway, the one whose die has the most merit; failing that, the usual pick."""
    able = pickable(attacks)
    if not able.size:
        return attacks.pick
    cells = attacks.cells[np.arange(len(attacks)), np.where(able, merit, -1).argmax(axis=1)]
    return np.where(able.any(axis=1), cells, attacks.pick)
