"""The pymunk space: many trays seen from above, in which dice meet walls and each other."""

from __future__ import annotations

import threading
from math import inf, isqrt

import numpy as np
import pymunk
from pymunk import batch

from diedrop.physics.bodies import Hulls
from diedrop.physics.tray import Tray
from diedrop.physics.vectors import Index, Rows

FIELDS = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
TRAYS = 100
WALL_RADIUS = 50.0  # thick, because pymunk has no continuous collision test
INSTANT = 1e-9
# pymunk pads each bounding box by a tenth of a second's travel, so slow dice are cheaper to search.
SLOW_MOTION = 1e-3


class _Buffers(threading.local):
    """pymunk never frees a buffer, so each thread keeps one pair for all its batches."""

    def __init__(self) -> None:
        self.inward, self.outward = batch.Buffer(), batch.Buffer()


_BUFFERS = _Buffers()


class Trays:
    """Most dice touch nothing most of the time, so a die borrows a body only for the step in which it does.

    A used space does not repeat its results exactly. Make a fresh one for each seeded batch.
    """

    def __init__(self, tray: Tray, hulls: Hulls, dice: int, throws: int) -> None:
        self.trays = min(TRAYS, throws)
        self.seats = self.trays - 1 + dice
        self.space = pymunk.Space()
        self.space.iterations = 4
        self.space.collision_bias = 1  # no correction, which would carry over to the body's next borrower
        self.space.collision_persistence = 1

        across = isqrt(self.trays - 1) + 1
        pitch = np.add(tray.inside, 2 * WALL_RADIUS)
        self.centres = (np.stack(np.divmod(np.arange(self.trays), across), axis=1) + 0.5) * pitch
        width, length = across * pitch
        ends = [((x, 0), (x, length)) for x in np.linspace(0, width, across + 1)]
        ends += [((0, y), (width, y)) for y in np.linspace(0, length, across + 1)]
        shapes: list[pymunk.Shape] = [pymunk.Segment(self.space.static_body, a, b, WALL_RADIUS) for a, b in ends]

        bodies = [pymunk.Body(mass, inf) for mass in hulls.mass.repeat(self.seats).tolist()]
        self.parked = np.zeros((len(bodies) + 1, 4))  # the static body is listed last
        self.parked[:-1, 0] = np.arange(len(bodies)) * 4 * tray.die_size
        self.parked[:-1, 1] = -4 * WALL_RADIUS
        for body, radius, spot in zip(bodies, hulls.radius.repeat(self.seats).tolist(), self.parked, strict=False):
            body.position = spot[0], spot[1]
            shapes.append(pymunk.Circle(body, radius))
        for shape in shapes:
            shape.elasticity = tray.bounce**0.5  # pymunk multiplies the two
        self.space.add(*bodies, *shapes)

    def collide(self, throw: Index, shape: Index, position: Rows, velocity: Rows) -> Rows:
        """The change in each die's velocity (2, dice). `throw` must be sorted; a throw's dice share a tray."""
        first = throw.searchsorted(throw)
        sitting, tray = np.divmod(first, self.trays)
        body = shape * self.seats + tray + np.arange(len(throw)) - first
        records = self.parked[None].repeat(sitting[-1] + 1, axis=0)
        seat = sitting * len(self.parked) + body
        seats = records.reshape(-1, 4)
        before = velocity.T * SLOW_MOTION
        seats[seat] = np.concatenate([position.T + self.centres.take(tray, axis=0), before], axis=1)
        inward, outward = _BUFFERS.inward, _BUFFERS.outward
        for record in records.reshape(len(records), -1):
            inward.set_float_buf(record)
            batch.set_space_bodies(self.space, FIELDS, inward)
            self.space.step(INSTANT)
            outward.clear()
            batch.get_space_bodies(self.space, FIELDS, outward)
            record[:] = np.frombuffer(outward.float_buf())
        return np.ascontiguousarray((seats.take(seat, axis=0)[:, 2:] - before).T / SLOW_MOTION, np.float32)
