"""Every die of a batch of throws, and what each is doing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from diedrop.dice import Die
from diedrop.physics.bodies import STATE, Bodies, Hulls
from diedrop.physics.tray import Tray
from diedrop.physics.vectors import Index, Mask, Rows

BLOCK = 16384  # dice at a time, which keeps the arrays in the processor's cache
FEW = 500  # with fewer dice than this, numpy's calls cost more than their arithmetic


class World:
    """Die d of throw t has the number d * throws + t. Absent dice are at NaN, and so touch nothing.

    |          | awake                      | asleep                     |
    | flat     | slides on a face: pymunk's | at rest in the tray        |
    | not flat | tumbles: numpy's           | cocked, or at rest outside |
    """

    def __init__(self, state: Rows, kind: Sequence[Die], thrown: int, tray: Tray) -> None:
        """`state` is (STATE, dice, throws). The first `thrown` dice of each throw are in the air, and the rest lie."""
        self.state, self.tray = state, tray
        _, self.columns, self.throws = state.shape
        self.hulls = Hulls([die.shape for die in kind] or ["d6"], tray.die_size)
        self.column_shape = np.array([self.hulls.shapes.index(die.shape) for die in kind], np.intp)
        shape = self.column_shape.repeat(self.throws) if len(self.hulls.shapes) > 1 else 0
        self.dice = Bodies(state.reshape(STATE, -1), shape, self.hulls)
        self.throw_of = np.tile(np.arange(self.throws), self.columns)

        self.present: Mask = ~np.isnan(self.dice.position[0])
        self.awake: Mask = self.present & (np.arange(len(self.dice)) < thrown * self.throws)
        self.flat: Mask = self.present & ~self.awake
        self.stirred = self.awake.copy()  # has been awake
        self.out = np.zeros_like(self.awake)
        self.clock: Rows = np.zeros(self.throws, np.float32)
        self.listener: Callable[[str, Index, Rows], None] | None = None  # told what knocked which dice, how hard

    def by_throw(self, flags: Mask) -> Mask:
        """A view (dice, throws) of one flag for each die."""
        return flags.reshape(self.columns, self.throws)

    def blocks(self, which: Index) -> Iterator[tuple[Index, Bodies]]:
        """The numbers and a copy of some dice, in blocks. When they are many, each block has one shape."""
        groups: list[tuple[Index, int | None]] = [(which, None)]
        if len(which) > FEW and not isinstance(self.dice.shape, int):
            shapes = self.dice.shape[which]
            groups = [(which[shapes == shape], shape) for shape in range(len(self.hulls.shapes))]
        for group, shape in groups:
            parts = -(-len(group) // BLOCK)
            for part in range(parts):
                block = group[len(group) * part // parts : len(group) * (part + 1) // parts]
                yield block, self.dice.take(block, shape)
