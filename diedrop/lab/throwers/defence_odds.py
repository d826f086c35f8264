"""What was learnt of a table, laid over one grid: what each good throw does to a die on each technique."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import resolve
from diedrop.attack.grid_arrays import arrays_of
from diedrop.attack.resolver import Ints
from diedrop.dice import die_named
from diedrop.grid import Grid
from diedrop.lab.throwers.knocks import DIRECTIONS, MOVES, OUT, knocks, square_of, squares
from diedrop.lab.throwers.neural_net import Floats, one_thread
from diedrop.lab.throwers.thrower import MIRRORS, Points, Thrower

KNOCKING, JOINING = 40, 16
FACE_CLASSES = 3  # low, middling and high
COMPANY = 0.55, 0.3, 0.15  # about how often a knocked die finds no, one and two dice on its new cell
_SPOTS = 4  # each way in a square, which stand for the dice that may lie there


@dataclass(frozen=True, eq=False)
class DefenceOdds:
    """The chances are (rows, throws), with a row for each square of the tray that has a technique."""

    aim: Points  # (throws, 2), from the tray's centre
    velocity: Points
    target: Points
    row: Ints  # of each square. Those with no technique share a row of zeros
    knocking: Ints  # (rows, KNOCKING), the throws that best send the die away
    joining: Ints  # (rows, JOINING), and that leave most dice on its cell
    gone: Floats  # that the die leaves its cell
    tipped: Floats  # that it stays there with a fresh face
    joined: Floats  # that any one defence die ends on that cell
    arrival: Floats  # (FACE_CLASSES, rows, throws): the mean harm that the die adds to another cell


def face_class(face: ArrayLike, sides: ArrayLike) -> Ints:
    return np.asarray((np.subtract(face, 1) * FACE_CLASSES // np.max(sides)).clip(0, FACE_CLASSES - 1), np.intp)


@lru_cache(maxsize=8)
@one_thread()
def defence_odds(grid: Grid, die: str, thrower: Thrower) -> DefenceOdds:
    """For an attack with this kind of die."""
    tray, known = thrower.tray, knocks(thrower)
    middles, inside = squares(tray).reshape(-1, 2), (np.array(tray.inside) - tray.die_size) / 2

    def cells_at(at: Points) -> Ints:
        on_sheet = at.clip(-inside, inside) + tray.centre
        return grid.locate(on_sheet[..., 0], on_sheet[..., 1], tray.die_size)

    steps = (np.arange(_SPOTS) + 0.5) / _SPOTS - 0.5
    side = np.divide(tray.inside, squares(tray).shape[1::-1])
    spots = middles[:, None] + side * np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    cells = cells_at(spots)
    filled = grid.filled[cells]
    used = np.flatnonzero(filled.any(axis=1))
    spots, own, weights = spots[used], cells[used], filled[used] / filled[used].sum(axis=1, keepdims=True)
    cover = np.zeros((len(grid.cells) + 1, len(middles)), np.float32)  # the share of each square that each cell has
    np.add.at(cover, (cells, np.arange(len(middles))[:, None]), 1 / _SPOTS**2)
    own_cover = (cover[own] * weights[..., None]).sum(axis=1, dtype=np.float32)

    harm = _harm_of_arriving(grid, die)
    tips = known.tips.repeat(DIRECTIONS)[:, None]
    moves = _scattered(MOVES * tray.die_size)
    throws = [np.flatnonzero(np.isin(square_of(tray, known.target * mirror), used)) for mirror in MIRRORS]
    parts = []
    for mirror, which in zip(MIRRORS, throws, strict=True):
        ends = cells_at(spots[:, :, None] + moves * mirror)
        gone = (ends != own[..., None])[..., None]
        arrival = gone * (harm[ends] * (1 - tips) + harm.mean(axis=1, keepdims=True)[ends] * tips)
        effects = np.zeros((len(used), OUT + 1, 2 + FACE_CLASSES), np.float32)
        effects[:, : len(MOVES)] = np.einsum("us,usme->ume", weights, np.concatenate([gone, ~gone * tips, arrival], -1))
        effects[:, OUT, 0] = 1
        image = square_of(tray, middles * mirror)
        found = known.chances[image[used, None], which].astype(np.float32) @ (effects / 255)
        parts.append(np.dstack([own_cover @ known.crowd[image[:, None], which], found]))
    joined, gone, tipped, *arrivals = np.pad(np.hstack(parts).transpose(2, 0, 1), ((0, 0), (0, 1), (0, 0))).copy()

    sends_away = gone + joined - arrivals[-1] / max(2 * float(harm.max()), 1)
    row = np.full(len(middles), len(used))
    row[used] = np.arange(len(used))
    aim, velocity, target = (
        np.concatenate([each[which] * mirror for mirror, which in zip(MIRRORS, throws, strict=True)])
        for each in (known.aim, known.velocity, known.target)
    )
    # A square's own throws come from every side, so that other dice can tip the choice.
    own_throws = square_of(tray, target) == np.r_[used, -1][:, None]
    shortlists = _highest(sends_away + 2 * own_throws, KNOCKING), _highest(joined, JOINING)
    return DefenceOdds(aim, velocity, target, row, *shortlists, gone, tipped, joined, np.stack(arrivals))


def _highest(merit: Floats, count: int) -> Ints:
    count = min(count, merit.shape[1])
    return np.argpartition(-merit, count - 1, axis=1)[:, :count]


def _scattered(moves: Points) -> Points:
    """(spots, moves, 2): each spot's die goes a little farther or wider, so that together they fill each outcome."""
    count = _SPOTS**2
    farther, wider = (np.arange(count) * stride % count / (count - 1) - 0.5 for stride in (7, 5))
    turned = np.exp(0.9 * farther + 2j * np.pi / DIRECTIONS * wider)[:, None] * (moves @ (1, 1j))
    return np.stack([turned.real, turned.imag], axis=-1)


def _harm_of_arriving(grid: Grid, die: str) -> Floats:
    """(cells and then none, FACE_CLASSES): the mean harm that a die adds by coming onto a cell."""
    sides = np.array(die_named(die).faces)
    low_and_high = np.quantile(sides, (0.25, 0.75), method="nearest")
    cells, *faces = np.meshgrid(np.r_[: len(grid.cells), -1], sides, low_and_high, low_and_high, indexing="ij")
    worth = arrays_of(grid).worths[cells]

    def harm(dice: slice) -> Floats:
        thrown = np.stack(faces, axis=-1).reshape(-1, len(faces))[:, dice]
        attacks = resolve(grid, np.broadcast_to(cells.reshape(-1, 1), thrown.shape), thrown)
        return np.asarray((attacks.damage.reshape(cells.shape) + worth) * attacks.hit.reshape(cells.shape))

    added = sum(often * (harm(slice(0, found + 1)) - harm(slice(1, found + 1))) for found, often in enumerate(COMPANY))
    classes = face_class(sides, sides)[:, None] == np.arange(FACE_CLASSES)
    return np.asarray(np.mean(added, axis=(2, 3)) @ (classes / classes.sum(axis=0).clip(1)), np.float32)
