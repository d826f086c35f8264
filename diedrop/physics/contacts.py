"""Where a tumbling die touches another die or a wall."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from diedrop.physics.vectors import Index, Mask, Rows


class Contacts(NamedTuple):
    """Each contact has two bodies. At a wall, both name the same die, and the second stands for the wall."""

    dice: Index  # (2, contacts)
    arms: Rows  # (3, 2, contacts): from each body's centre to the contact
    normal: Rows  # (3, contacts): the way in which the first body is pushed
    depth: Rows

    @property
    def paired(self) -> Mask:
        return np.not_equal(self.dice[0], self.dice[1])

    @classmethod
    def joined(cls, parts: Sequence[Contacts]) -> Contacts | None:
        if len(parts) < 2:
            return parts[0] if parts else None
        return cls._make(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True))

    def touched(self) -> tuple[Index, Index]:
        """The dice that have contacts, in order, and how many each has."""
        dice, counts = np.unique(np.concatenate([self.dice[0], self.dice[1][self.paired]]), return_counts=True)
        return dice, counts

    def take(self, which: Index) -> Contacts:
        return Contacts._make(array.take(which, axis=-1) for array in self)
