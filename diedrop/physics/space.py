"""The pymunk space: many trays seen from above, in which dice slide and meet the walls and each other."""

from __future__ import annotations

from collections.abc import Iterable
from math import isqrt
from queue import Empty, SimpleQueue

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

from diedrop.physics.bodies import Hulls
from diedrop.physics.tray import Tray
from diedrop.physics.vectors import Index
from diedrop.solids import solid

# A body's record, in pymunk.batch's order. The pose is angle, x, y; the others are x, y, angular.
# Callers give the force for a mass and a moment of 1.
Records = NDArray[np.float64]
POSE, VELOCITY, FORCE = slice(0, 3), slice(3, 6), slice(6, 9)
_POSE = batch.BodyFields.ANGLE | batch.BodyFields.POSITION
_MOVING = _POSE | batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_FORCED = _MOVING | batch.BodyFields.FORCE | batch.BodyFields.TORQUE

STEP = 0.012  # seconds
BODIES = 64  # about as many as a space lends at a time; pymunk steps the idle ones too
WALL_RADIUS = 50.0  # thick, because pymunk has no continuous collision test
LOWEST_WALL = 1.0  # mm; dice slide over a lower one
SKIN = 0.05  # mm around every shape. pymunk lets the skins overlap, so that pushing dice apart comes to an end

# pymunk never frees a buffer, so a step borrows a pair from here. Any thread may.
_SPARE_BUFFERS: SimpleQueue[tuple[batch.Buffer, batch.Buffer]] = SimpleQueue()


class PlanarSpace:
    """Most dice are in the air or at rest most of the time, so a die borrows a body only for a step that needs one.

    A used space does not repeat its results exactly. Make a fresh one for each seeded batch.
    """

    def __init__(self, tray: Tray, hulls: Hulls, shapes: Index, throws: int) -> None:
        """`shapes` has the shape of each die in a throw."""
        self.stock = np.bincount(shapes) * min(throws, max(1, BODIES // len(shapes)))  # bodies of each shape
        self.trays = min(throws, int(self.stock.sum()))
        self.space = pymunk.Space()
        self.space.collision_bias = 0  # an overlap is undone in one step
        self.space.collision_slop = 2 * SKIN
        self.space.collision_persistence = 1

        across = isqrt(self.trays - 1) + 1
        pitch = np.add(tray.inside, 2 * WALL_RADIUS)
        self.centres = (np.stack(np.divmod(np.arange(self.trays), across), axis=1) + 0.5) * pitch
        parts = self._walls(across, pitch) if tray.wall >= LOWEST_WALL else []

        # Idle bodies wait in a row outside the trays. The walls' body is listed last.
        count = self.stock.sum()
        self.parked = np.zeros((count + bool(parts), FORCE.stop))
        self.parked[:count, 1] = np.arange(count) * 4 * tray.die_size
        self.parked[:count, 2] = -4 * WALL_RADIUS
        bodies: list[pymunk.Body] = []
        for shape, name in enumerate(hulls.shapes):
            outline = (solid(name).outline * tray.die_size).tolist()
            for _ in range(self.stock[shape]):
                body = pymunk.Body(float(hulls.mass[shape]), float(hulls.mass[shape] * hulls.inertia[shape]))
                body.position = self.parked[len(bodies), 1:3].tolist()
                bodies.append(body)
                parts.append(pymunk.Poly(body, outline, radius=SKIN))
        for part in parts:
            part.elasticity, part.friction = tray.bounce**0.5, tray.friction**0.5  # pymunk multiplies the two
        self.space.add(*bodies, *parts)
        self.inertias = np.stack([hulls.mass, hulls.mass, hulls.mass * hulls.inertia], axis=1)

        # Finding contacts is most of pymunk's work, so a die that can touch nothing borrows a body with no outline.
        self.open_floor, self.bare = pymunk.Space(), int(count)
        self.open_floor.add(*(pymunk.Body(1, 1) for _ in range(count)))

    def _walls(self, across: int, pitch: Records) -> list[pymunk.Shape]:
        width, length = (across * pitch).tolist()
        ends = [((width * n / across, 0.0), (width * n / across, length)) for n in range(across + 1)]
        ends += [((0.0, length * n / across), (width, length * n / across)) for n in range(across + 1)]
        return [pymunk.Segment(self.space.static_body, a, b, WALL_RADIUS + SKIN) for a, b in ends]

    def step_alone(self, records: Records) -> Records:
        """As `step`, for dice that can touch nothing."""
        given = np.zeros((-(-len(records) // self.bare) * self.bare, FORCE.stop))
        given[: len(records)] = records
        steps = ((bodies, _FORCED, _MOVING) for bodies in given.reshape(-1, self.bare * FORCE.stop))
        return _stepped(self.open_floor, steps).reshape(len(given), -1)[: len(records)]

    def step(self, throw: Index, shape: Index, records: Records) -> Records:
        """The pose and velocity of dice after STEP seconds. `throw` must be sorted; a throw's dice share a tray."""
        sitting, tray, body = self._lend(throw, shape)
        given = self.parked[None].repeat(sitting[-1] + 1, axis=0)
        given[sitting, body] = records
        given[sitting, body, 1:3] += self.centres[tray]
        given[sitting, body, FORCE] *= self.inertias[shape]
        parked = self.parked[:, : VELOCITY.stop].flatten()
        # pymunk keeps the push that undoes an overlap for a body's next step. A second step, taken parked, collects
        # it, and leaves no contact behind for the body's next borrower.
        steps = (step for each in given for step in ((each.ravel(), _FORCED, _MOVING), (parked, _MOVING, _POSE)))
        found = _stepped(self.space, steps).reshape(len(given), -1)
        stepped, pushed = (
            each.reshape(len(given), len(self.parked), -1)[sitting, body]
            for each in (found[:, : parked.size], found[:, parked.size :])
        )
        stepped[:, POSE] += pushed - self.parked[body, POSE]
        stepped[:, 1:3] -= self.centres[tray]
        return stepped

    def _lend(self, throw: Index, shape: Index) -> tuple[Index, Index, Index]:
        """Each die's sitting, tray and body. A sitting is one use of the space, for as many whole throws as fit."""
        new = np.ones(len(throw) + 1, bool)
        new[1:-1] = throw[1:] != throw[:-1]
        starts, group = new.nonzero()[0], new[:-1].cumsum() - 1
        earlier = np.zeros((len(self.stock), len(throw) + 1), np.intp)  # how many dice of each shape come first
        (shape == np.arange(len(self.stock))[:, None]).cumsum(axis=1, out=earlier[:, 1:])
        lent = earlier[:, starts]
        beyond = [row.searchsorted(row + stock, "right") for row, stock in zip(lent, self.stock, strict=True)]
        ends = np.minimum.reduce(beyond) - 1  # of the sitting that would begin with each throw
        opening = [0]
        while (end := int(ends[opening[-1]])) < len(starts) - 1:
            opening.append(end)
        sitting = np.searchsorted(opening, group, "right") - 1
        first = np.array(opening)[sitting]
        place = earlier[shape, np.arange(len(throw))] - lent[shape, first]
        return sitting, group - first, (self.stock.cumsum() - self.stock)[shape] + place


def _stepped(space: pymunk.Space, steps: Iterable[tuple[Records, batch.BodyFields, batch.BodyFields]]) -> Records:
    """Each step has values for all the bodies, which fields those are, and which to read afterwards."""
    try:
        inward, outward = _SPARE_BUFFERS.get_nowait()
    except Empty:
        inward, outward = batch.Buffer(), batch.Buffer()
    outward.clear()
    for values, written, read in steps:
        inward.set_float_buf(values)
        batch.set_space_bodies(space, written, inward)
        space.step(STEP)
        batch.get_space_bodies(space, read, outward)
    found = np.frombuffer(outward.float_buf()).copy()
    _SPARE_BUFFERS.put((inward, outward))
    return found
