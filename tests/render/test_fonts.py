import pytest
from matplotlib.textpath import text_to_path

from diedrop.render.fonts import font_for, measure


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("phrase", ["If it fits, I sit. A, 1 (to) W", "SUM + 10 damage", "Cięcie Удар 突き"])
def test_a_phrase_measured_by_its_words_is_as_wide_as_when_set_whole(phrase, bold):
    font = font_for(phrase, bold)
    ink = text_to_path.get_text_width_height_descent(phrase, font, ismath=False)[0] / font.get_size()
    assert ink - 0.01 <= measure(phrase, bold) <= ink + 0.25
