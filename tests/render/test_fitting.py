import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from diedrop.render.fitting import Text, fit, fit_whole, label_box


def half_em(text, bold):
    return len(text) / 2


def as_polygon(box):
    return shapely.box(box.x, box.y, box.x + box.width, box.y + box.height)


def test_a_circle_gets_nearly_its_inscribed_square():
    box = label_box(shapely.Point(50, 50).buffer(20))
    assert box.width * box.height == pytest.approx(2 * 20**2, rel=0.1)
    assert (box.x + box.width / 2, box.y + box.height / 2) == pytest.approx((50, 50))


@pytest.mark.parametrize(
    "shape",
    [
        shapely.Polygon([(0, 0), (80, 0), (80, 10), (30, 10), (30, 90), (0, 90)]),
        shapely.Point(0, 0).buffer(40).difference(shapely.Point(0, 0).buffer(20)),
        shapely.Polygon([(0, 0), (60, 10), (10, 50)]),
    ],
)
def test_the_box_stays_inside_a_shape_that_does_not_hold_its_centre(shape):
    box = as_polygon(label_box(shape))
    assert shape.buffer(0.2).contains(box)
    assert box.area > 0.1 * shape.area


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("ab -\n突", max_size=60), max_size=3), st.floats(0, 60), st.floats(0, 40))
def test_lines_never_leave_their_box_or_shrink_past_the_least(words, width, height):
    for line in fit([Text(text, 0.8) for text in words], width, height, half_em, 5, 2):
        assert line.bottom <= height * 1.001
        assert half_em(line.text, False) * line.size <= width + 1e-9
        assert line.size >= 2 - 1e-9


def test_text_shrinks_then_drops_what_is_optional_then_is_cut_short():
    texts = [Text("Heavy Chop"), Text("the whole weight of the blade", optional=True)]

    def words(width, height):
        return " ".join(line.text for line in fit(texts, width, height, half_em, 4, 2))

    assert words(40, 20) == "Heavy Chop the whole weight of the blade"
    assert words(12, 6) == "Heavy Chop"
    assert words(7, 3) == "Heavy…"
    assert fit_whole(texts, 7, 3, half_em, 4, 2) == []


def test_a_tab_is_set_as_a_space_since_fonts_have_no_glyph_for_it():
    assert [line.text for line in fit([Text("Heavy\tChop")], 40, 6, half_em, 4, 2)] == ["Heavy Chop"]


def test_a_word_is_broken_only_where_its_pieces_are_long():
    def lines(words, width):
        return [line.text for line in fit([Text(words)], width, 20, half_em, 2, 2)]

    assert lines("Old Sedge Marsh", 4) == ["Old", "Sed…"]
    assert lines("Donaudampfschifffahrt", 12) == ["Donaudampfsc", "hifffahrt"]
