"""Steps a batch of throws from release to rest. Each throw has its own clock, and only moving dice cost time."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from diedrop.dice import PER_DIE, Landing
from diedrop.physics.bodies import MOTION
from diedrop.physics.contacts import Contacts
from diedrop.physics.fall import fall
from diedrop.physics.floor import tumble
from diedrop.physics.hand import Hand
from diedrop.physics.knocks import knock, part
from diedrop.physics.pairs import near_pairs, pair_contacts
from diedrop.physics.release import Release
from diedrop.physics.resting import lay, read, set_down, settle, settling
from diedrop.physics.sliding import slide, would_trip
from diedrop.physics.space import PlanarSpace
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Index, Rows
from diedrop.physics.walls import beyond, leaving, out_and_near, wall_contacts
from diedrop.physics.world import World

# In one step no die turns more than this (radians), or travels or falls from rest more than this (d6 edges).
MOST_TURN, MOST_TRAVEL, MOST_FALL = 0.8, 0.55, 0.045
# The first two shrink to this share for a die that lay in the tray, whose fate decides a game, and for one near it.
FINE = 0.4
PAIRS = 4096  # at a time, which keeps the arrays in the processor's cache

ROCKING = 0.03  # seconds that a die takes to lie still once its side is certain
# A die that leans on something for this many seconds, with too little speed to rise this many edges, is cocked.
COCKED_AFTER, COCKED_BELOW = 0.05, 0.06
LATE = 3.0  # seconds after which a throw's dice stop bouncing on the floor, and slow down
LATE_DRAG = 5.0  # per second
GIVE_UP = 8.0
_NONE: Index = np.zeros(0, np.intp)


class Batch:
    """Call `fall`, then `step` and `finish` until both are False, and read the `landing`."""

    def __init__(
        self, hand: Hand | Release, tray: Tray, lying: Landing, rng: np.random.Generator, follow_out: bool = True
    ) -> None:
        self.hand, self.lying, self.kind = hand, lying, hand.kind + lying.kind
        state = np.concatenate([hand.start(tray, len(lying), rng), lay(lying, tray, lying.in_tray)], axis=1)
        self.world = World(state, self.kind, len(hand.kind), tray)
        self.follow_out = follow_out
        self.leaning = np.zeros(len(self.world.dice), np.float32)  # seconds
        self.crowded = _NONE  # low, tumbling dice that had several contacts in the last step
        self.fine = _NONE  # dice

    @cached_property
    def plane(self) -> PlanarSpace:
        world = self.world
        return PlanarSpace(world.tray, world.hulls, world.column_shape, world.throws)

    def fall(self) -> None:
        world = self.world
        if isinstance(self.hand, Hand):  # the dice of an exact release may meet at any time
            fall(world, len(self.hand.kind))
        world.out = beyond(world.dice.position, world.tray) > 0

    def step(self) -> bool:
        """Move every unfinished throw on by one step. False once there is none."""
        world = self.world
        moving = world.awake.nonzero()[0]
        if not len(moving):
            return False
        sliding = moving[world.flat[moving]]
        if len(sliding):
            world.flat[sliding[would_trip(world, sliding)]] = False
            sliding = sliding[world.flat[sliding]]
        tumbling, seconds = moving[~world.flat[moving]], self._step_lengths(moving)
        live = np.logical_or.reduce(world.by_throw(world.awake)).nonzero()[0]
        world.clock[live] += seconds[live]

        by_walls, calm = self._tumble(tumbling, seconds)
        if len(sliding) or len(self.crowded):
            slide(world, self.plane, sliding, self.crowded, seconds)
        self.crowded = self.fine = _NONE
        if len(tumbling):
            touched = self._knock(live, by_walls, seconds)
            if len(calm) or len(touched):
                settle(world, np.concatenate([calm, touched]))
            self.crowded = self.crowded[world.awake[self.crowded] & ~world.flat[self.crowded]]
        if np.maximum.reduce(world.clock[live]) > LATE:
            self._hurry(seconds)
        return True

    def finish(self) -> bool:
        """Set down the cocked dice, once all have stopped. True if there were any: then step again."""
        return set_down(self.world)

    def _step_lengths(self, moving: Index) -> Rows:
        """Seconds for each throw: as long as its liveliest die allows."""
        world, size = self.world, self.world.tray.die_size
        which = np.concatenate([moving, self.fine])
        motion = world.dice.state[MOTION].take(which, axis=1, mode="wrap").reshape(2, 3, -1)
        travelling, turning = np.einsum("kin,kin->kn", motion, motion)
        of_die = np.maximum(turning / MOST_TURN**2, travelling / (MOST_TRAVEL * size) ** 2)
        of_die[len(moving) :] /= FINE**2
        rate_squared = np.zeros(world.throws, np.float32)
        np.maximum.at(rate_squared, world.throw_of[which], of_die)
        seconds: Rows = 1 / np.sqrt(np.maximum(rate_squared, GRAVITY / (2 * MOST_FALL * size)))
        return seconds

    def _tumble(self, tumbling: Index, seconds: Rows) -> tuple[Index, Index]:
        """Returns the dice that may now touch a wall, and those that may stay on their lowest face."""
        world, tray = self.world, self.world.tray
        by_walls, calm = [_NONE], [_NONE]
        bounce = np.float32(tray.bounce) * (world.clock < LATE)
        for which, dice in world.blocks(tumbling):
            throw = world.throw_of[which]
            normal_impulse = tumble(dice, seconds[throw], bounce[throw], tray.friction)
            world.dice.put(which, dice)
            world.out[which], near = out_and_near(dice, world.out[which], tray)
            by_walls.append(which[near])
            if not self.follow_out and world.out[which].any():
                world.awake[which] = ~leaving(dice, tray)
            calm.append(which[settling(dice, tray.friction)[0]])
            if world.listener:
                world.listener("floor", which, normal_impulse)
        return np.concatenate(by_walls), np.concatenate(calm)

    def _contacts(self, live: Index, by_walls: Index, seconds: Rows) -> Contacts | None:
        world = self.world
        found = [wall_contacts(world, by_walls) if len(by_walls) else None]
        pairs = near_pairs(world, live)
        self.fine = pairs.compress(pairs[1] >= len(self.hand.kind) * world.throws, axis=1).reshape(-1)
        for start in range(0, pairs.shape[1], PAIRS):
            some = pairs[:, start : start + PAIRS]
            found.append(pair_contacts(world, some, seconds[world.throw_of[some[0]]]))
        return Contacts.joined([each for each in found if each is not None and len(each.depth)])

    def _knock(self, live: Index, by_walls: Index, seconds: Rows) -> Index:
        """Find and solve the contacts of tumbling dice. Returns every die that had one."""
        world = self.world
        contacts = self._contacts(live, by_walls, seconds)
        if contacts is None:
            return _NONE
        touched, counts = contacts.touched()
        knock(world, contacts)
        dice = part(world, contacts, touched)

        slow = dice.kinetic < COCKED_BELOW * world.tray.die_size
        self.leaning[touched] = leaning = (self.leaning[touched] + seconds[world.throw_of[touched]]) * slow
        self.leaning[touched[world.flat[touched]]] = 0
        world.awake[touched] = (leaning < COCKED_AFTER) | world.flat[touched]
        world.stirred[touched], world.flat[touched] = True, False
        # Two dice this low are too near one height for either to pass over the other.
        low = dice.position[2] < np.minimum(dice.inradius + 1.5 * world.hulls.inradius.min(), world.tray.wall)
        self.crowded = touched[(counts > 1) & low & ~world.out[touched]]
        return touched

    def _hurry(self, seconds: Rows) -> None:
        world = self.world
        world.state[MOTION] *= 1 - (world.clock > LATE) * seconds * LATE_DRAG
        world.by_throw(world.awake)[:, world.clock > GIVE_UP] = False
        self.crowded = self.crowded[world.awake[self.crowded]]

    def landing(self) -> Landing:
        world, thrown = self.world, len(self.hand.kind)
        stirred = world.by_throw(world.stirred)
        seconds = world.clock + stirred.any(axis=0) * np.float32(ROCKING)
        landing = read(world.dice, self.kind, world.out, seconds, world.tray)
        for name in PER_DIE:  # a die that nothing touched is exactly as it was
            np.copyto(getattr(landing, name)[:, thrown:], getattr(self.lying, name), where=~stirred[thrown:].T)
        return landing
