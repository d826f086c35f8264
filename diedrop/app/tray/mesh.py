"""A die as flat facets: its faces with what is on them, and bevels along its edges and corners."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from diedrop.app.tray.faces import face_art
from diedrop.dice import Die
from diedrop.solids import Floats, Solid, solid

_BEVEL = {"d4": 0.16, "d6": 0.2, "d8": 0.13, "d10": 0.11, "d12": 0.11, "d20": 0.1}  # as a share of the inradius
_ART_SIZE = {"d4": 0.13, "d6": 0.335, "d8": 0.215, "d10": 0.2, "d12": 0.235, "d20": 0.175}


@dataclass(frozen=True)
class Facet:
    outline: slice  # of the mesh's points
    bevel: bool
    art: tuple[tuple[slice, bool], ...] = ()  # each ring, and whether it is ink or a hole in the ink


@dataclass(frozen=True, eq=False)
class Mesh:
    points: Floats
    normals: Floats  # one for each facet
    facets: tuple[Facet, ...]


@lru_cache(maxsize=32)
def mesh(die: Die) -> Mesh:
    shape, bevel = solid(die.shape), _BEVEL[die.shape]
    points: list[Floats] = []
    normals: list[Floats] = []
    facets: list[Facet] = []

    def ring(new: list[Floats] | Floats) -> slice:
        points.extend(new)
        return slice(len(points) - len(new), len(points))

    def cut(corner: int, face: int) -> Floats:
        """Where a face's flat part ends, near one of its corners."""
        return np.asarray(shape.corners[corner] * (1 - bevel) + shape.normals[face] * shape.inradius * bevel)

    for (one, these), (other, those) in combinations(enumerate(shape.faces), 2):
        if len(edge := sorted(set(these) & set(those))) == 2:
            normals.append(shape.normals[one] + shape.normals[other])
            quad = [cut(edge[0], one), cut(edge[1], one), cut(edge[1], other), cut(edge[0], other)]
            facets.append(Facet(ring(quad), bevel=True))
    for corner, outward in enumerate(shape.corners):
        around = [face for face, corners in enumerate(shape.faces) if corner in corners]
        spokes = shape.normals[around] - shape.normals[around].mean(axis=0)
        turn = np.arctan2(np.cross(spokes[0], spokes) @ outward, spokes @ spokes[0])
        normals.append(outward)
        facets.append(Facet(ring([cut(corner, around[i]) for i in np.argsort(turn)]), bevel=True))
    for face, corners in enumerate(shape.faces):
        art = tuple(
            (ring(centre + flat @ axes * _ART_SIZE[die.shape]), ink)
            for side, centre, axes in _places(shape, face)
            for flat, ink in rings(face_art(die, side))
        )
        normals.append(shape.normals[face])
        facets.append(Facet(ring([cut(corner, face) for corner in corners]), bevel=False, art=art))
    return Mesh(np.array(points), np.array(normals) / np.linalg.norm(normals, axis=1)[:, None], tuple(facets))


def _places(shape: Solid, face: int) -> list[tuple[int, Floats, Floats]]:
    """The sides whose numbers are on a face, each with its centre and its right and down directions."""
    normal = shape.normals[face]
    if len(shape.faces) > 4:
        return [(face, normal * shape.inradius, shape.rest[face, :2])]
    places = []
    for side in set(range(4)) - {face}:  # a d4 is read at its top corner, so each face has three numbers
        head = shape.up[side] - normal * (shape.up[side] @ normal)
        head /= np.linalg.norm(head)
        places.append((side, normal * shape.inradius + head * 0.27, np.array([np.cross(-head, normal), -head])))
    return places


def rings(art: BaseGeometry) -> list[tuple[Floats, bool]]:
    """Outlines in painting order, each with whether it is ink or a hole."""
    parts = [part for part in shapely.get_parts(art) if isinstance(part, shapely.Polygon) and not part.is_empty]
    return [
        (shapely.get_coordinates(ring)[:-1], i == 0)
        for part in parts
        for i, ring in enumerate([part.exterior, *part.interiors])
    ]
