"""Steps a batch of throws from release to rest. Each throw has its own clock, and only moving dice cost time."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from diedrop.dice import PER_DIE, Landing
from diedrop.physics.bodies import MOTION, POSITION, STATE, Bodies, Hulls
from diedrop.physics.fall import fall
from diedrop.physics.floor import tumble
from diedrop.physics.hand import Hand
from diedrop.physics.knocks import knock
from diedrop.physics.pairs import near_pairs, pair_touches
from diedrop.physics.release import Release
from diedrop.physics.resting import at_rest, lay, read, rock_flat
from diedrop.physics.space import Trays
from diedrop.physics.touches import Touches
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Index, Rows, dot
from diedrop.physics.walls import beyond, sides, wall_touches

# In one step no die turns more than this (radians), or travels or falls from rest more than this (d6 edges).
MOST_TURN, MOST_TRAVEL, MOST_FALL = 0.5, 0.55, 0.045
ROCKING = 0.03  # seconds that a die takes to lie still once its side is certain
WAKING, SLACK = 20.0, 0.02  # a softer knock (mm/s) or a shallower overlap (mm) wakes no die
LATE = 3.0  # seconds after which a throw's dice stop bouncing, slow down, and are pushed off each other
LATE_DRAG = 5.0  # per second
GIVE_UP = 8.0
BLOCK, PAIRS = 8192, 2048  # dice and pairs at a time, which keeps the arrays in the processor's cache


class Batch:
    """Die d of throw t has the number d * throws + t. Absent dice are at NaN, and so touch nothing."""

    def __init__(self, hand: Hand | Release, tray: Tray, lying: Landing, rng: np.random.Generator) -> None:
        self.exact = isinstance(hand, Release)
        self.tray, self.lying, self.throws = tray, lying, len(lying)
        self.kind, self.thrown = hand.kind + lying.kind, len(hand.kind)
        self.hulls = Hulls([die.shape for die in self.kind] or ["d6"], tray.die_size)
        self.shapes = np.array([self.hulls.shapes.index(die.shape) for die in self.kind], np.intp)
        self.trays = Trays(tray, self.hulls, len(self.kind), self.throws)
        self.state = np.concatenate([hand.start(tray, self.throws, rng), lay(lying, tray, lying.in_tray)], axis=1)
        self.dice = Bodies(self.state.reshape(STATE, -1), self.shapes.repeat(self.throws), self.hulls)
        self.throw_of = np.tile(np.arange(self.throws), len(self.kind))
        self.awake = ~np.isnan(self.dice.position[0])
        self.awake[self.thrown * self.throws :] = False
        self.stirred = self.awake.copy()
        self.out = np.zeros_like(self.awake)
        self.clock: Rows = np.zeros(self.throws, np.float32)
        self.listener: Callable[[str, Index, Rows], None] | None = None  # told what knocked which dice, how hard

    def fall(self) -> None:
        radius = float(self.hulls.radius.max())
        if not self.exact:
            self.clock = fall(
                self.state[:, : self.thrown], radius, np.asarray(self.lying.in_tray.any(axis=1)), self.tray
            )
        self.out = beyond(self.dice.position, self.tray) > 0

    def step(self) -> bool:
        """Move every unfinished throw on by one step. False once there is none."""
        moving = np.flatnonzero(self.awake)
        if not len(moving):
            return False
        blocks = np.array_split(moving, -(-len(moving) // BLOCK)) if len(moving) > BLOCK else [moving]
        taken = [(which, self.throw_of[which], self.dice.take(which)) for which in blocks]
        live = np.flatnonzero(self.awake.reshape(-1, self.throws).any(axis=0))
        seconds = self._step_lengths(taken)
        self.clock[live] += seconds[live]

        by_walls, calming = [], []
        for which, throw, dice in taken:
            step, late = seconds[throw], self.clock[throw] > LATE
            if late.any():
                dice.state[MOTION] *= 1 - late * LATE_DRAG * step
            pressed = tumble(dice, step, self.tray.bounce * (~late).astype(np.float32), self.tray.friction)
            self.out[which], near = sides(dice, self.out[which], self.tray)
            self.dice.put(which, dice)
            by_walls.append(which[near])
            calming.append(which[at_rest(dice, self.tray)])
            if self.listener:
                self.listener("floor", which, pressed)

        # Dice lie flat before touches are sought, so that none goes to sleep in a wall or in another die.
        if len(calm := np.concatenate(calming)):
            rock_flat(dice := self.dice.take(calm))
            self.dice.put(calm, dice)
        touches = self._touches(live, np.concatenate(by_walls), seconds)
        self.awake[calm] = False
        if touches:
            self._knock(touches)
        if self.clock[live].max() > GIVE_UP:
            self.awake &= self.clock[self.throw_of] <= GIVE_UP
        return True

    def _step_lengths(self, taken: list[tuple[Index, Index, Bodies]]) -> Rows:
        """Seconds for each throw: as long as its liveliest die allows."""
        size = self.tray.die_size
        rate_squared = np.full(self.throws, GRAVITY / (2 * MOST_FALL * size), np.float32)
        for _, throw, dice in taken:
            turning = dot(dice.spin, dice.spin) / MOST_TURN**2
            travelling = dot(dice.velocity, dice.velocity) / (MOST_TRAVEL * size) ** 2
            np.maximum.at(rate_squared, throw, np.maximum(turning, travelling))
        return 1 / np.sqrt(rate_squared)

    def _touches(self, live: Index, by_walls: Index, seconds: Rows) -> Touches | None:
        touches = None
        if len(by_walls):
            touches = wall_touches(self.dice, by_walls, self.out[by_walls], self.tray)
        first, second, among = near_pairs(self.state[POSITION].take(live, axis=2), self.shapes, self.hulls)
        pairs = np.array([first, second]) * self.throws + live[among]
        pairs = pairs.compress(self.awake[pairs].any(axis=0), axis=1)
        for start in range(0, pairs.shape[1], PAIRS):
            both = pairs[:, start : start + PAIRS]
            die, throw = both.reshape(-1), self.throw_of[both[0]]
            if more := pair_touches(self.dice.take(die), die, seconds[throw], self.clock[throw] > LATE):
                touches = more.plus(touches)
        return touches

    def _knock(self, touches: Touches) -> None:
        die, paired = touches.die, touches.paired
        strength = knock(self.dice, touches, self.throw_of[die], self.out[die], self.trays, self.tray)
        woken = die[(strength > WAKING) | (touches.depth > SLACK)]
        self.awake[woken] = self.stirred[woken] = True
        if self.listener:
            self.listener("die", die[paired], strength[paired])
            self.listener("wall", die[~paired], strength[~paired])

    def landing(self) -> Landing:
        stirred = self.stirred.reshape(-1, self.throws)
        seconds = self.clock + stirred.any(axis=0) * np.float32(ROCKING)
        landing = read(self.state, self.kind, self.out.reshape(stirred.shape), seconds, self.tray)
        for name in PER_DIE:  # a die that nothing touched is exactly as it was
            lay_there = getattr(landing, name)[:, self.thrown :]
            np.copyto(lay_there, getattr(self.lying, name), where=~stirred[self.thrown :].T)
        return landing
