"""The six shapes of dice as solids, in units of a d6's edge."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

# From the centre to a face, as in a common set whose d6 has a 16 mm edge.
_INRADIUS_MM = {"d4": 4.0, "d6": 8.0, "d8": 7.5, "d10": 8.0, "d12": 9.0, "d20": 10.0}
SHAPES = tuple(_INRADIUS_MM)
_GOLDEN = (1 + 5**0.5) / 2
_D10_TILT = 0.83  # makes a d10 about as tall as it is wide


@dataclass(frozen=True, eq=False)
class Solid:
    """A die's shape. Side i is the way of lying that shows number i + 1."""

    corners: Floats  # (corners, 3)
    normals: Floats  # (faces, 3), outward
    faces: tuple[tuple[int, ...], ...]  # each face's corners, in order around it
    up: Floats  # (sides, 3): what points up on that side; a face's normal, or a d4's corner
    rest: Floats  # (sides, 3, 3): the rotation that lays the die on that side at angle 0
    inradius: float  # the height of a resting die's centre
    radius: float  # to the farthest corner
    base: float  # from the middle of a face to its nearest edge, over which the die tips
    footprint: float  # radius of the circle that holds a resting die, seen from above
    volume: float
    inertia: float  # per unit of mass, the mean over the axes; only the d10's axes differ

    @property
    def outline(self) -> Floats:
        """The corners (corners, 2) of a die that lies at angle 0, seen from above. Every side gives the same."""
        return np.asarray(self.corners @ self.rest[0, :2].T)

    def pose(self, side: ArrayLike, angle: ArrayLike) -> Floats:
        """Rotations (..., 3, 3) from the die's own axes to the table's. At angle 0 a side reads upright."""
        radians = np.asarray(angle, float)
        cos, sin = np.cos(radians), np.sin(radians)
        yaw = np.zeros((*np.shape(cos), 3, 3))
        yaw[..., 0, 0], yaw[..., 0, 1], yaw[..., 1, 0], yaw[..., 1, 1], yaw[..., 2, 2] = cos, -sin, sin, cos, 1
        return np.asarray(yaw @ self.rest[np.asarray(side)])


def _normals(shape: str) -> Floats:
    """Face normals, ordered so that the numbers on opposite faces add up to the same."""
    signs = list(product((1, -1), repeat=2))
    if shape == "d4":
        return _unit(np.array([(a, b, a * b) for a, b in signs], dtype=float))

    def rolled(long: float, short: float) -> list[ArrayLike]:
        return [np.roll((0, long, sign * short), shift) for sign in (1, -1) for shift in range(3)]

    diagonals: list[ArrayLike] = [(a, b, 1) for a, b in signs]
    halves: dict[str, list[ArrayLike]] = {
        "d6": list(np.eye(3)),
        "d8": diagonals,
        "d10": [(np.cos(angle), np.sin(angle), _D10_TILT) for angle in np.arange(5) * 0.8 * np.pi],
        "d12": rolled(_GOLDEN, 1),
        "d20": diagonals + rolled(_GOLDEN, 1 / _GOLDEN),
    }
    half = _unit(np.array(halves[shape], dtype=float))
    half[1::2] *= -1  # spreads the high numbers over both halves
    return np.concatenate([half, -half[::-1]])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _corners(normals: Floats, inradius: float) -> Floats:
    """Where three faces' planes meet without passing another's."""
    triples = normals[list(combinations(range(len(normals)), 3))]
    triples = triples[np.abs(np.linalg.det(triples)) > 1e-6]
    points = np.linalg.solve(triples, np.full((len(triples), 3, 1), inradius))[..., 0]
    points = points[(points @ normals.T).max(axis=1) < inradius + 1e-9]
    return np.asarray(points[np.unique(points.round(6) + 0.0, axis=0, return_index=True)[1]], dtype=np.float64)


def _face(corners: Floats, normal: Floats, inradius: float) -> tuple[int, ...]:
    """A face's corners in order, starting at the sharpest."""
    members = np.flatnonzero(corners @ normal > inradius - 1e-9)
    spokes = corners[members] - corners[members].mean(axis=0)
    first = spokes[np.argmax(np.linalg.norm(spokes, axis=1).round(6))]
    angle = np.arctan2(np.cross(first, spokes) @ normal, spokes @ first)
    return tuple(int(corner) for corner in members[np.argsort((angle + 1e-6) % (2 * np.pi))])


@cache
def solid(shape: str) -> Solid:
    normals, inradius = _normals(shape), _INRADIUS_MM[shape] / 16
    corners = _corners(normals, inradius)
    faces = tuple(_face(corners, normal, inradius) for normal in normals)
    up = -normals if shape == "d4" else normals
    # A number's head points at a corner of its face, or at an edge on a d6.
    head = np.array([corners[list(face[: 2 if shape == "d6" else 1])].mean(axis=0) for face in faces])
    down_the_page = -_unit(head - up * (head * up).sum(axis=1, keepdims=True))
    wedges = corners[[(face[0], *face[i : i + 2]) for face in faces for i in range(1, len(face) - 1)]]
    volumes = np.abs(np.linalg.det(wedges)) / 6
    mean_square = ((wedges**2).sum(axis=(1, 2)) + (wedges.sum(axis=1) ** 2).sum(axis=1)) / 20
    first = corners[list(faces[0])]
    edges = _unit(first - np.roll(first, 1, axis=0))
    return Solid(
        corners=corners,
        normals=normals,
        faces=faces,
        up=up,
        rest=np.stack([np.cross(down_the_page, up), down_the_page, up], axis=1),
        inradius=inradius,
        radius=float(np.linalg.norm(corners, axis=1).max()),
        base=float(np.linalg.norm(np.cross(first - normals[0] * inradius, edges), axis=1).min()),
        footprint=float(np.linalg.norm(np.cross(corners, up[0]), axis=1).max()),
        volume=float(volumes.sum()),
        inertia=float(2 / 3 * volumes @ mean_square / volumes.sum()),
    )
