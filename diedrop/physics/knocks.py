"""The knock of a tumbling die on another die or a wall: one impulse, in three dimensions.

A die takes one knock a step. Dice with several contacts at once are pymunk's to solve together: see sliding.py.
"""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import MOTION, Bodies
from diedrop.physics.contacts import Contacts
from diedrop.physics.floor import BOUNCE_THRESHOLD, base_edges, support
from diedrop.physics.vectors import IDENTITY, TINY, Index, Rows, cross, dot, length, positive, solve, to_table
from diedrop.physics.world import World

FRICTION_ROUNDS = 3
RELAXATION = 1.5  # of each correction to the friction, whose step is cautious
REBOUND = 0.6  # share of its bounce with which the floor throws back a flat die that is knocked from the side
SAG = 0.045  # d6 edges that a die which leans on another sinks under its own weight in a step


def knock(world: World, contacts: Contacts) -> None:
    """Give each die its hardest knock."""
    motion = world.dice.state[MOTION].take(contacts.dice, axis=1)
    point_velocity = motion[:3] + cross(motion[3:], contacts.arms)
    relative = point_velocity[:, 0] - point_velocity[:, 1] * contacts.paired
    closing = -dot(relative, contacts.normal)
    hardest = _hardest(contacts.dice, closing, len(world.dice))
    if not len(hardest):
        return
    contacts, closing = contacts.take(hardest), closing[hardest]
    bodies = _ContactBodies(world, contacts)
    bounce = np.float32(world.tray.bounce) * (closing > BOUNCE_THRESHOLD)
    bodies.apply(_impulse(bodies, relative.take(hardest, axis=1), contacts.normal, bounce, world.tray.friction))
    if world.listener:
        paired = contacts.paired
        world.listener("die", contacts.dice[0][paired], closing[paired])
        world.listener("wall", contacts.dice[0][~paired], closing[~paired])


def _hardest(dice: Index, closing: Rows, count: int) -> Index:
    """The contacts that close faster than any other of either of their dice, and so share no die."""
    order = (closing > 1).nonzero()[0]
    order = order[closing[order].argsort()]
    dice, rank = dice.take(order, axis=1), np.arange(len(order))
    hardest = np.zeros(count, np.intp)
    np.maximum.at(hardest, dice.reshape(-1), np.concatenate([rank, rank]))
    return order[np.logical_and.reduce(hardest[dice] == rank)]


class _ContactBodies:
    """The dice of some contacts: all the first bodies, then all the second. A wall's inverse mass is 0."""

    def __init__(self, world: World, contacts: Contacts) -> None:
        self.world, self.count, self.paired = world, len(contacts.depth), contacts.paired
        self.numbers = contacts.dice.reshape(-1)
        self.dice, self.arms = world.dice.take(self.numbers), contacts.arms.reshape(3, -1)
        inverse_mass = 1 / self.dice.by_contact(self.dice.mass)
        inverse_mass[1] *= self.paired
        # An impulse p changes the velocity of one body's point by  (p + (r x p) x r / I) / m,  which is
        # ((1 + r.r / I) p - r (r.p) / I) / m.  Both bodies' together make the inverse of the contact's mass matrix.
        levers = contacts.arms * (inverse_mass / self.dice.by_contact(self.dice.inertia))
        self.mobility: Rows = np.add.reduce(inverse_mass + dot(contacts.arms, levers))
        self.inverse_mass_matrix: Rows = IDENTITY * self.mobility - np.einsum("isn,jsn->ijn", contacts.arms, levers)
        inverse_mass[1] *= -1
        self.recoil = inverse_mass.reshape(-1)

        self.flat = world.flat[self.numbers].nonzero()[0]
        if len(self.flat):
            self.flat_dice, self.flat_arms = self.dice.take(self.flat), self.arms.take(self.flat, axis=1)
            self.sideways = 1 - contacts.normal[2][self.flat % self.count] ** 2
            self.edges = base_edges(self.flat_dice)

    def response(self, impulse: Rows) -> Rows:
        """The change in the bodies' relative velocity that an impulse would make, with the floor's help."""
        change = to_table(self.inverse_mass_matrix, impulse)
        if len(self.flat):
            dice, contact, recoil = self.flat_dice, self.flat % self.count, self.recoil[self.flat]
            dice.state[MOTION] = 0
            dice.push(self.flat_arms, impulse.take(contact, axis=1) * recoil)
            free = dice.state[MOTION].copy()
            support(dice, self.edges, self.world.tray.friction)
            held = dice.state[MOTION] - free
            change[:, contact] += (held[:3] + cross(held[3:], self.flat_arms)) * np.sign(recoil)
        return change

    def apply(self, impulse: Rows) -> None:
        self.dice.push(self.arms, np.concatenate([impulse, impulse], axis=1) * self.recoil)
        if len(self.flat):
            dice, tray = self.dice.take(self.flat), self.world.tray
            normal_impulse = support(dice, self.edges, tray.friction)
            dice.velocity[2] += normal_impulse * self.sideways * (REBOUND * tray.bounce)  # from above, it is held down
            self.dice.put(self.flat, dice)
        real = self.recoil.nonzero()[0]
        self.world.dice.state[MOTION, self.numbers[real]] = self.dice.state[MOTION].take(real, axis=1)


def _impulse(bodies: _ContactBodies, relative: Rows, normal: Rows, bounce: Rows, friction: float) -> Rows:
    """The impulse on each first body, by Newton's law of bounce and Coulomb's of friction."""
    # Start from the impulse that would grip. Each round cuts its tangent part down to the friction cone, scales it
    # to give the right bounce, and leans it against the slip that would be left.
    closing = -dot(relative, normal)
    impulse = solve(bodies.inverse_mass_matrix, normal * (closing * bounce) - relative)
    for _ in range(FRICTION_ROUNDS):
        normal_impulse = dot(impulse, normal)
        tangent_impulse = impulse - normal * normal_impulse
        direction = normal + tangent_impulse / np.maximum(normal_impulse, length(tangent_impulse) / friction)
        change = bodies.response(direction)
        normal_mass = 1 / np.maximum(dot(change, normal), 0.1 * bodies.mobility)  # 0 would be a jam
        normal_impulse = normal_mass * closing * (1 + bounce)
        after = relative + change * normal_impulse
        impulse = direction * normal_impulse - (after - normal * dot(after, normal)) * (RELAXATION / bodies.mobility)
    # The impulse  j * direction  does the work  j direction . (relative + j change / 2),  which must not be positive.
    no_gain = positive(-2 * dot(relative, direction)) / (positive(dot(direction, change)) + TINY)
    return direction * np.minimum(normal_impulse, no_gain)


def part(world: World, contacts: Contacts, touched: Index) -> Bodies:
    """Move dice out of each other and the walls, the lighter one farther. Returns the `touched` dice, in order."""
    dice = world.dice.take(touched)
    place = touched.searchsorted(contacts.dice)
    flat = world.flat[contacts.dice]
    yielding = (1 - flat * np.abs(contacts.normal[2]) * 0.999) / dice.by_die(dice.mass)[place]  # the floor is under it
    yielding[1] *= -1 * contacts.paired
    shifts = contacts.normal[:, None] * (yielding * (contacts.depth / (yielding[0] - yielding[1])))
    shifts[2] *= ~flat
    shift = np.array([np.bincount(place.reshape(-1), row, len(dice)) for row in shifts.reshape(3, -1)], np.float32)
    dice.position[:2] += shift[:2]
    # What a die sank in this step is given back. To rise farther it must pay with its speed.
    rise = positive(shift[2])
    sag = np.minimum(rise, SAG * world.tray.die_size)
    dice.position[2] += sag
    dice.lift(np.minimum(rise - sag, dice.kinetic))
    world.dice.put(touched, dice)
    return dice
