import numpy as np
import pytest
from scipy.spatial import ConvexHull

from diedrop.solids import SHAPES, solid

CORNERS = {"d4": 4, "d6": 8, "d8": 6, "d10": 12, "d12": 20, "d20": 12}
# Moment of inertia per unit of mass and of edge squared, from the standard tables.
GOLDEN = (1 + 5**0.5) / 2
INERTIA = {"d4": 1 / 20, "d6": 1 / 6, "d8": 1 / 10, "d12": (39 * GOLDEN + 28) / 150, "d20": GOLDEN**2 / 10}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_its_polyhedron(shape):
    form = solid(shape)
    assert (len(form.faces), len(form.corners)) == (int(shape[1:]), CORNERS[shape])
    assert form.volume == pytest.approx(ConvexHull(form.corners).volume)
    if shape in INERTIA:
        first, second = form.corners[list(form.faces[0][:2])]
        assert form.inertia == pytest.approx(INERTIA[shape] * np.sum((first - second) ** 2))


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_opposite_faces_add_up_alike(shape):
    assert solid(shape).normals == pytest.approx(-solid(shape).normals[::-1])
