"""Steps a batch of throws from release to rest."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from diedrop.dice import Die, Landing
from diedrop.physics.bodies import POSITION, SPIN, STATE, TURN, VELOCITY, Bodies, Hulls
from diedrop.physics.contacts import RIM, near_walls, touching_pairs
from diedrop.physics.floor import tumble
from diedrop.physics.hand import Hand, release
from diedrop.physics.knocks import knock
from diedrop.physics.resting import at_rest, lay, read
from diedrop.physics.space import Trays
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Index, Rows, dot, spun

LONGEST_STEP = 0.012
MOST_TURN = 0.7
MOST_TRAVEL = 0.6
ROCKING = 0.04
LATE = 2.0
GIVE_UP = 8.0
BLOCK = 8192


class Batch:
    """Dice are numbered column by column: die d of throw t is d * throws + t."""

    def __init__(self, hand: Hand, tray: Tray, lying: Landing, throws: int, rng: np.random.Generator) -> None:
        self.tray, self.throws, self.lying = tray, throws, lying
        self.kind = hand.kind + lying.kind
        self.thrown = thrown = len(hand.kind)
        self.hulls = Hulls([die.shape for die in self.kind], tray.die_size)
        shape = np.array([self.hulls.shapes.index(die.shape) for die in self.kind])
        self.footprint = self.hulls.sizes[2, shape]
        self.state = np.concatenate([release(hand, tray, throws, rng), lay(lying, tray, lying.in_tray)], axis=1)
        self.awake = np.zeros((len(self.kind), throws), bool)
        self.awake[:thrown] = np.arange(thrown)[:, None] < np.asarray(hand.dice)
        self.state[POSITION][:, :thrown][:, ~self.awake[:thrown]] = np.nan
        self.stirred = self.awake.copy()
        self.dice = Bodies(self.state.reshape(STATE, -1), shape.repeat(throws), self.hulls)
        self.out = np.zeros(self.awake.size, bool)
        self.throw_of = np.tile(np.arange(throws), len(self.kind))
        self.clock = np.zeros(throws, np.float32)
        self.pace = np.zeros(self.awake.shape, np.float32)
        self.trays = Trays(tray, self.hulls, len(self.kind), throws)
        self.heard: Callable[[str, Index, Rows], None] | None = None

    def beyond(self, position: Rows) -> Rows:
        return np.maximum(np.abs(position[0]) - self.tray.inside[0] / 2, np.abs(position[1]) - self.tray.inside[1] / 2)

    def fall(self) -> None:
        """Skip the fall, up to the first moment at which a die could touch something."""
        state = self.state[:, : self.thrown]
        position, velocity = state[POSITION], state[VELOCITY]
        radius = float(self.hulls.sizes[1].max())

        def down_to(height: float | Rows) -> Rows:
            return np.sqrt(np.maximum(position[2] - height, 0) * (2 / GRAVITY))

        floor = down_to(radius + self.lying.in_tray.any(axis=1) * np.float32(1.6 * radius))
        rim = np.minimum(down_to(self.tray.wall + radius), floor)
        clear = np.maximum(self.beyond(position + velocity * rim), self.beyond(position + velocity * floor)) < -radius
        self.clock = seconds = np.nan_to_num(np.fmin.reduce(np.where(clear, floor, rim), initial=np.nan))
        position += velocity * seconds
        position[2] -= 0.5 * GRAVITY * seconds**2
        velocity[2] -= GRAVITY * seconds
        state[TURN] = spun(state[TURN], state[SPIN] * seconds)
        self.out[:] = self.beyond(self.dice.position) > RIM

    def step(self) -> bool:
        tray, awake = self.tray, self.awake.reshape(-1)
        moving = np.flatnonzero(awake)
        if not len(moving):
            return False
        live = np.flatnonzero(self.awake.any(axis=0))
        throw = self.throw_of[moving]
        everything = self.dice.take(moving)
        pace = np.maximum(
            dot(everything.spin, everything.spin) / MOST_TURN**2,
            dot(everything.velocity, everything.velocity) / (MOST_TRAVEL * tray.die_size) ** 2,
        )
        fastest = np.full(self.throws, LONGEST_STEP**-2 * 16 / tray.die_size, np.float32)
        np.maximum.at(fastest, throw, pace)
        seconds = 1 / np.sqrt(fastest)
        self.clock[live] += seconds[live]
        late = self.clock > LATE
        walled, calm = [], []
        for start in range(0, len(moving), BLOCK):
            block = slice(start, start + BLOCK)
            which = moving[block]
            dice = Bodies(everything.state[:, block], everything.shape[block], self.hulls)
            step = seconds[throw[block]]
            tired = late[throw[block]]
            if tired.any():
                dice.state[3:9] *= 1 - tired * step * (self.clock[throw[block]] - LATE) * 4
            knocks = tumble(dice, step, tray)
            if self.heard:
                self.heard("floor", which, knocks)
            beyond = self.beyond(dice.position)
            over = dice.position[2] > tray.wall
            out = self.out[which]
            out = (over & (beyond > RIM)) | (~over & out)
            self.out[which] = out
            walled.append(
                which[
                    np.where(out, beyond < dice.radius + 2 * RIM, beyond > -dice.radius)
                    & (dice.position[2] < tray.wall + dice.radius)
                ]
            )
            calm.append(which[at_rest(dice, tray)])
            self.dice.put(which, dice)
        first, second, among = touching_pairs(self.state[POSITION].take(live, axis=2), self.footprint)
        first, second = first * self.throws + live[among], second * self.throws + live[among]
        keep = awake[first] | awake[second]
        first, second, near = first[keep], second[keep], np.concatenate(walled)
        resting = np.concatenate(calm)
        awake[resting] = False
        if len(first) or len(near):
            die, strength, touches, crowded = knock(
                self.dice, first, second, near, self.out, self.throws, seconds, late, self.trays, tray
            )
            woken = die[crowded | (strength > 20)]
            awake[woken] = self.stirred.reshape(-1)[woken] = True
            if self.heard:
                self.heard("die", die[: 2 * len(first)], strength[: 2 * len(first)])
                self.heard("wall", near, strength[2 * len(first) :])
        resting = resting[~awake[resting]]
        self.dice.state[3:9, resting] = 0
        if self.clock.max() > GIVE_UP:
            self.awake[:, self.clock > GIVE_UP] = False
        return True

    def landing(self) -> Landing:
        side, angle, x, y = read(self.state, self.kind, self.out.reshape(self.awake.shape), self.tray)
        out = self.out.reshape(self.awake.shape).T.copy()
        present = ~np.isnan(x)
        landing = Landing(
            self.kind,
            x,
            y,
            angle,
            side,
            out,
            present,
            self.clock + ROCKING * self.stirred.any(axis=0).astype(np.float32),
        )
        untouched = ~self.stirred[self.thrown :].T
        for name in ("x", "y", "angle", "side", "out", "present"):
            np.copyto(getattr(landing, name)[:, self.thrown :], getattr(self.lying, name), where=untouched)
        return landing
