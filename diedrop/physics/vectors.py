"""Many vectors or quaternions at once. Components are rows, so each row is one contiguous array.

Nothing here goes through BLAS, whose threads would cost CPU time and could round differently by worker.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.floating[Any]]  # single precision throughout, for speed
Index = NDArray[np.intp]
Mask = NDArray[np.bool_]
UP = np.array([[0], [0], [1]], np.float32)
TINY = 1e-9
_CONJUGATE = np.array([[1], [-1], [-1], [-1]], np.float32)
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def dot(a: Rows, b: Rows) -> Rows:
    return np.add.reduce(a * b)


def length(a: Rows) -> Rows:
    """Never quite zero, so that it can be divided by."""
    return np.sqrt(dot(a, a) + TINY)


def positive(a: Rows) -> Rows:
    zeros: Rows = np.zeros(a.shape[-1], a.dtype)  # four times as fast as a plain 0
    return np.maximum(a, zeros)


def cross(a: Rows, b: Rows) -> Rows:
    ax, ay, az, bx, by, bz = a[0], a[1], a[2], b[0], b[1], b[2]
    result = np.empty(b.shape, b.dtype)
    np.subtract(ay * bz, az * by, result[0])
    np.subtract(az * bx, ax * bz, result[1])
    np.subtract(ax * by, ay * bx, result[2])
    return result


def rotate(turn: Rows, vector: Rows) -> Rows:
    """From a die's own axes to the table's."""
    twice = cross(turn[1:], vector)
    twice += twice
    return vector + turn[0] * twice + cross(turn[1:], twice)


def upward(turn: Rows) -> Rows:
    """Which way is up, in a die's own axes."""
    w, x, y, z = turn[0], turn[1], turn[2], turn[3]
    half = np.empty((3, len(w)), turn.dtype)
    np.subtract(x * z, w * y, half[0])
    np.add(y * z, w * x, half[1])
    np.subtract(w * w + z * z, 0.5, half[2])
    return half + half


def turned(turn: Rows, angles: Rows) -> Rows:
    """After rotating about the table's axes by `angles`, in radians; good to about one radian."""
    return composed(turn, angles * (0.5 + dot(angles, angles) / 24))


def matrices(turn: Rows) -> Rows:
    """Rotation matrices (3, 3, n) of quaternions (4, n)."""
    twice = (turn + turn)[:, None] * turn
    result = twice[1:, 1:].copy()
    for axis, (row, column) in enumerate(((2, 1), (0, 2), (1, 0))):
        result[row, column] += twice[0, axis + 1]
        result[column, row] -= twice[0, axis + 1]
    result.reshape(9, -1)[::4] += twice[0, 0] - 1
    return result


def quaternions(matrix: NDArray[np.float64]) -> Rows:
    """Quaternions (4, n) of rotation matrices (n, 3, 3)."""
    trace = np.trace(matrix, axis1=1, axis2=2)
    # Every row of this is the quaternion times one of its own components: take the largest.
    outer = np.empty((len(matrix), 4, 4))
    outer[:, 0, 0] = 1 + trace
    outer[:, 0, 1:] = outer[:, 1:, 0] = matrix[:, [2, 0, 1], [1, 2, 0]] - matrix[:, [1, 2, 0], [2, 0, 1]]
    outer[:, 1:, 1:] = matrix + matrix.transpose(0, 2, 1) + (1 - trace)[:, None, None] * np.eye(3)
    best = outer[np.arange(len(matrix)), np.einsum("nii->ni", outer).argmax(axis=1)].T
    return np.asarray(best / np.linalg.norm(best, axis=0), np.float32)


def composed(turn: Rows, half: Rows) -> Rows:
    """After rotating about the table's axes; `half` is the axis times the tangent of half the angle."""
    result = turn.copy()
    result[0] -= dot(half, turn[1:])
    result[1:] += turn[0] * half + cross(half, turn[1:])
    result /= length(result)
    return result


def spun(turn: Rows, angles: Rows) -> Rows:
    """As `turned`, slower but exact for any angle."""
    angle = length(angles)
    return composed(turn, angles * (np.tan(angle / 2) / angle))


def inverse(turn: Rows) -> Rows:
    return turn * _CONJUGATE


def solve(matrix: Rows, vector: Rows) -> Rows:
    """x with matrix @ x = vector, for symmetric matrices (3, 3, n). Many times faster than LAPACK at this size."""
    once, twice = matrix.take(_NEXT, axis=0), matrix.take(_LAST, axis=0)
    cofactors = once.take(_NEXT, axis=1) * twice.take(_LAST, axis=1)
    cofactors -= once.take(_LAST, axis=1) * twice.take(_NEXT, axis=1)
    return dot(cofactors, vector[:, None]) / dot(cofactors[0], matrix[0])
