"""Many vectors or quaternions at once. Components are rows, so each row is one contiguous array."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.floating[Any]]  # single precision throughout, for speed
Index = NDArray[np.intp]
Mask = NDArray[np.bool_]
TINY = 1e-9
IDENTITY = np.eye(3, dtype=np.float32)[..., None]
_ONE_THREAD = 2**18  # OpenBLAS shares a larger product among threads, which costs more than it saves
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])

# Hamilton's product as a table: (a b)[k] is the sum of _PRODUCT[k, i, j] a[i] b[j].
_PRODUCT = np.zeros((4, 4, 4), np.float32)
_PRODUCT[range(4), 0, range(4)] = _PRODUCT[range(4), range(4), 0] = 1
_PRODUCT[0, [1, 2, 3], [1, 2, 3]] = -1
_PRODUCT[[1, 2, 3], _NEXT + 1, _LAST + 1], _PRODUCT[[1, 2, 3], _LAST + 1, _NEXT + 1] = 1, -1
_CONJUGATE = np.array([1, -1, -1, -1], np.float32)
_VECTOR_TIMES = _PRODUCT[:, 1:].reshape(4, 12)
# A rotation takes v to q v q*, so each entry of its matrix is a sum of the products q[a] q[b].
_MATRIX = np.einsum("imb,maj,b->ijab", _PRODUCT[1:], _PRODUCT[..., 1:], _CONJUGATE).reshape(9, 16)


def dot(a: Rows, b: Rows) -> Rows:
    return np.add.reduce(a * b)


def length(a: Rows) -> Rows:
    """Never quite zero, so that it can be divided by."""
    return np.sqrt(np.add.reduce(a * a) + TINY)


def positive(a: Rows) -> Rows:
    zeros: Rows = np.zeros(a.shape[-1], a.dtype)  # twice as fast as a plain 0
    return np.maximum(a, zeros)


def cross(a: Rows, b: Rows) -> Rows:
    ax, ay, az, bx, by, bz = a[0], a[1], a[2], b[0], b[1], b[2]
    result = np.empty(b.shape, b.dtype)
    np.subtract(ay * bz, az * by, result[0])
    np.subtract(az * bx, ax * bz, result[1])
    np.subtract(ax * by, ay * bx, result[2])
    return result


def times(table: Rows, rows: Rows) -> Rows:
    """The matrix product of a small table and many columns."""
    most, count = _ONE_THREAD // table.size, rows.shape[1]
    if count <= most:
        return np.dot(table, rows)
    result = np.empty((len(table), count), np.float32)
    for start in range(0, count, most):
        np.matmul(table, rows[:, start : start + most], out=result[:, start : start + most])
    return result


def rotations(orientation: Rows) -> Rows:
    """Matrices (3, 3, n) from a die's own axes to the table's. Row 2 is which way is up, in the die's axes."""
    return times(_MATRIX, (orientation[:, None] * orientation).reshape(16, -1)).reshape(3, 3, -1)


def upward(orientation: Rows) -> Rows:
    """Row 2 of `rotations` alone."""
    return times(_MATRIX[6:], (orientation[:, None] * orientation).reshape(16, -1))


def to_table(rotation: Rows, vector: Rows) -> Rows:
    """Each matrix times its vector: for a rotation, from a die's own axes to the table's."""
    return np.einsum("ijn,jn->in", rotation, vector)


def to_die(rotation: Rows, vector: Rows) -> Rows:
    """Each transposed matrix times its vector: for a rotation, from the table's axes to a die's own."""
    return np.einsum("ijn,in->jn", rotation, vector)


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


def composed(orientation: Rows, gibbs: Rows) -> Rows:
    """After a rotation about the table's axes, given as its axis times the tangent of half its angle."""
    result = times(_VECTOR_TIMES, (gibbs[:, None] * orientation).reshape(12, -1))
    result += orientation
    result /= np.sqrt(dot(result, result))
    return result


def rotated(orientation: Rows, angles: Rows) -> Rows:
    """After a rotation about the table's axes, given as its axis times its angle."""
    angle = length(angles)
    return composed(orientation, angles * (np.tan(0.5 * angle) / angle))


def yawed(orientation: Rows, angle: Rows) -> Rows:
    """After a rotation about the vertical."""
    gibbs = np.zeros((3, len(angle)), np.float32)
    gibbs[2] = np.tan(angle / 2)
    return composed(orientation, gibbs)


def solve(matrix: Rows, vector: Rows) -> Rows:
    """x with matrix @ x = vector, for symmetric matrices (3, 3, n). Many times faster than LAPACK at this size."""
    once, twice = matrix.take(_NEXT, axis=0), matrix.take(_LAST, axis=0)
    cofactors = once.take(_NEXT, axis=1) * twice.take(_LAST, axis=1)
    cofactors -= once.take(_LAST, axis=1) * twice.take(_NEXT, axis=1)
    return dot(cofactors, vector[:, None]) / dot(cofactors[0], matrix[0])
