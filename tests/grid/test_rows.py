"""Die-drop tables as they are printed: ranges, a text for each die, rolls, and what `check` says of them."""

from collections import Counter
from pathlib import Path
from random import Random

import icepool
import pytest

from diedrop.errors import DiedropError
from diedrop.files import FileError, read_text, text_for
from diedrop.grid import Grid, load_grid
from diedrop.grid.advice import warnings
from diedrop.grid.typed_rows import as_lines, read_lines
from diedrop.notation import parse_roll

WEATHER = ["Fog"] * 3 + ["Hail"] * 2 + ["Sun"]
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def source(text, roll="", handful=""):
    entry = f"    roll: {roll}\n    text: {text}".replace("\n ", "\n   ").replace("\n      text", "\n    text")
    return f"kind: table\nhandful: {handful}\ntechniques:\n  S:\n{entry}\nlayout: S\n"


def table(*args, **keys):
    return read_text(source(*args, **keys), Grid)


def faces(grid, die="d6"):
    return [grid.techniques["S"].reading(die, face, Random(1)).text for face in range(1, int(die[1:]) + 1)]


def rolled(grid):
    """The text for each result of the roll."""
    chance = Random(1)
    readings = {grid.techniques["S"].reading("d6", 1, chance) for _ in range(1500)}
    return {int(reading.roll.split(": ")[1]): reading.text for reading in readings}


@pytest.mark.parametrize(
    "text",
    [
        "{1-3: Fog, 4-5: Hail, 6: Sun}",
        "{1 - 3: Fog, 4–5: Hail, 6+: Sun}",
        "{6 or more: Sun, 04—05: Hail, 3 or less: Fog}",
        "{'1, 2, 3': Fog, 4 to 5: Hail, ６: Sun}",
        "['1-3: Fog', '4-5: Hail', '6: Sun']",
        "[1-3: Fog, 4-5: Hail, 6: Sun]",
        "[1-3 Fog, 4-5 Hail, 6 Sun]",
        "[1 - 3 Fog, 4 - 5 Hail, 6+ Sun]",
        "[1–3. Fog, 4–5. Hail, 6. Sun]",
        "[1-3 - Fog, 4-5 - Hail, 6 - Sun]",
        "[(1-3) Fog, (4-5) Hail, (6) Sun]",
        "['1-3:Fog', '4-5:Hail', '6:Sun']",
        "\n    - 1-3: Fog\n    - 4-5 Hail\n    - '6: Sun'",
        "|\n    1-3 Fog\n    4-5 Hail\n    6 Sun",
        "|\n    | d6 | Weather |\n    |--|--|\n    | 1-3 | Fog |\n    | 4-5 | Hail |\n    | 6 | Sun |",
        "{d4: Rain, D6: {1-3: Fog, 4-5: Hail, 6: Sun}}",
        "{d4: Rain, other: [Fog, Fog, Fog, Hail, Hail, Sun]}",
    ],
)
def test_each_face_reads_its_own_row(text):
    grid = table(text, handful="d4 + 3d6" if "d4" in text else "")
    assert faces(grid) == WEATHER
    assert warnings(grid) == [] or "d4" in text
    assert read_text(text_for(grid), Grid) == Grid.from_data(grid.to_data()) == grid
    assert read_lines(as_lines(grid.techniques["S"].text)).texts == grid.techniques["S"].text


def test_ranges_as_list_items_in_a_file():
    assert faces(load_grid(Path(__file__).parents[1] / "files/misread/ranges.yaml")) == WEATHER


@pytest.mark.parametrize(
    "items",
    [
        ["1 wolf", "2 wolves", "3 wolves"],
        ["1-3 wolves", "2-4 bandits", "3 bears"],
        ["2-8 Goblins", "1-4 Orcs", "3 Trolls"],
        ["1-3 wolves", "10 gold", "20 arrows"],
        ["10:30 at night", "11:45 by day", "12:00 sharp"],
        ["1920: The war", "1931: The flood", "1940: The fire"],
        ["See [[Old Town]]", "1.5 kg of salt", "6+ rats"],
    ],
)
def test_amounts_are_not_ranges(items):
    grid = table(str(items))
    assert faces(grid) == items * 2
    assert (
        faces(grid.but(techniques={"S": {"text": read_lines(as_lines(grid.techniques["S"].text)).texts}})) == items * 2
    )


def test_a_text_of_several_lines_stays_one_text():
    assert set(faces(table("|\n    2d6 bandits\n    1 cart\n    3 horses"))) == {"2d6 bandits\n1 cart\n3 horses"}


@pytest.mark.parametrize("roll", [True, False])
@pytest.mark.parametrize(
    ("dice", "text", "right"),
    [
        ("d100", "{01–05: a, 06-99: b, 00: c}", {n: "a" if n <= 5 else "b" if n < 100 else "c" for n in range(1, 101)}),
        ("d%", "[01-50 a, 51-00 b]", {n: "ab"[n > 50] for n in range(1, 101)}),
        ("d100", "{00-09: a, 10-99: b}", {n: "ab"[9 < n < 100] for n in range(1, 101)}),
        ("d66", "[11-16 a, 21-65 b, 66 c]", {n: "a" if n < 20 else "b" if n < 66 else "c" for n in D66}),
        ("d66", str([f"{n} room{n}" for n in D66]), {n: f"room{n}" for n in D66}),
        ("2d6", "{2: a, 3-11: b, 12+: c}", {n: "a" if n == 2 else "b" if n < 12 else "c" for n in range(2, 13)}),
    ],
)
def test_a_roll_is_read_in_place_of_the_face(dice, text, right, roll):
    grid = table(text, dice if roll else "")
    assert rolled(grid) == right
    assert [("add `roll" in warning) for warning in warnings(grid)] == ([] if roll else [True])


def test_a_plain_list_follows_the_results_of_its_roll():
    assert rolled(table(str([f"room{n}" for n in D66]), "d66")) == {n: f"room{n}" for n in D66}
    assert rolled(table(str([f"r{n}" for n in range(2, 13)]), "2d6")) == {n: f"r{n}" for n in range(2, 13)}
    assert faces(table("{1-8: a, 9-0: b}"), "d10") == ["a"] * 8 + ["b"] * 2


@pytest.mark.parametrize(
    ("dice", "exact"),
    [
        ("1d6", icepool.d6),
        ("2d4 - 1", 2 @ icepool.d4 - 1),
        ("2d6 × 10", (2 @ icepool.d6) * 10),
        ("(d4+1)*1,000", (icepool.d4 + 1) * 1000),
        ("2 x d3", 2 @ icepool.d3),
        ("d66", 10 * icepool.d6 + icepool.d6),
    ],
)
def test_dice_inside_a_text_have_their_true_odds(dice, exact):
    entry, chance = table(f'"[[{dice}]] wolves"').techniques["S"], Random(2)
    seen = Counter(entry.reading("d6", 1, chance).text for _ in range(3000))
    assert parse_roll(dice).outcomes == tuple(exact.outcomes())
    assert parse_roll(str(parse_roll(dice))) == parse_roll(dice)
    for number in exact.outcomes():
        assert seen[f"{number} wolves"] / 3000 == pytest.approx(float(exact.probability(number)), abs=0.03)


@pytest.mark.parametrize(
    ("text", "roll", "handful", "said"),
    [
        ("{1-3: a, 5-6: b}", "", "", "gap: no row is for 4,"),
        ("[1-3 Fog, 5-6 Hail]", "", "", "gap: no row is for 4,"),
        ("{1-3: a, 4-6: b}", "", "d6 + d8", "gap: no row is for 7-8,"),
        ("{11-15: a, 22-66: b}", "d66", "", "gap: no row is for 16-21,"),
        ("[01-03 fog, 05-06 hail]", "", "", "gap: no row is for 4,"),
        ("{1-4: a, 3-6: b}", "", "", "rows 1-4 and 3-6 overlap at 3-4"),
        ("['1-6: a', '1-6: b']", "", "", "rows 1-6 and 1-6 overlap at 1-6"),
        ("{1-6: a, 7-8: b}", "", "", "row 7-8 can never come up on a d6"),
        ("{1: a, 2-12: b}", "2d6", "", "row 1 can never come up on 2d6"),
        (str(list("abcdefghijklmnopqrstuvwx")), "", "d20", "rows 21-24 can never come up on a d20; add `roll: d24`"),
        ("[a, b, c, d, e, f]", "", "d8 + d12", "a d8 goes round the list of 6 again, which favours its first 2 rows"),
        ("{d4: a, d6: b}", "", "3d6", "the text for a d4 can never be read"),
        ("{d6: b}", "", "d4 + d6", "no text for a d4"),
        ("['1-3: Fog', Hail]", "", "", "1-3 is read as text"),
        ("'[[2d6kh1]] wolves'", "", "", "is left as text"),
    ],
)
def test_check_names_what_cannot_be_read(text, roll, handful, said):
    (warning,) = warnings(table(text, roll, handful))
    assert said in warning


@pytest.mark.parametrize(
    ("text", "roll", "handful", "cause"),
    [
        ("{3-1: a}", "", "", "runs backwards"),
        ("{1-3: Fog, thick, 4-6: Sun}", "", "", "a comma ends a text"),
        ("{d66: [a, b]}", "", "", "write `roll: d66`"),
        ("{d4: a, 1-3: b}", "", "", "not a kind of die"),
        ("\n    - 1-3: Fog\n    - Hail", "", "", "has no range"),
        ("[[1d6]]", "", "", "in quotes"),
        ("[[1d6]] wolves", "", "", "dice in quotes"),
        ("\n    1-3: [[1d6]] wolves", "", "", "dice in quotes"),
        ("\n    - [[1d6]]\n    - Fog", "", "", "quote"),
        ("a", "999d999", "", "at most 100 dice"),
        ("a", "", "2d100", "cannot be dropped"),
        ("a", "", "2d6 + 1", "only dice"),
        ("a", "", "99999d6", "at most 60 dice"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, roll, handful, cause):
    with pytest.raises(FileError, match=cause):
        table(text, roll, handful)


def test_lines_pasted_from_a_book():
    texts, heading = read_lines("d6 Weather\n1–3 Fog rolls in\nfrom the sea\n4 Hail\n5-6\tSun")
    assert (heading, texts.as_data()) == ("d6", {"1–3": "Fog rolls in from the sea", "4": "Hail", "5-6": "Sun"})
    assert read_lines("d4: A shrine\nd6:\nHut\nMill").texts.as_data() == {"d4": "A shrine", "d6": ["Hut", "Mill"]}
    assert read_lines("1 Fog\n2 Sun").texts.as_data() == {"1": "Fog", "2": "Sun"}
    texts, heading = read_lines("d100 Finds\n01–05 a ring\n05–90 copper\n96–00 gold")
    assert (heading, list(texts.as_data())) == ("d100", ["01–05", "05–90", "96–00"])
    assert read_lines("1-3 fog\n5-6 hail").texts.as_data() == {"1-3": "fog", "5-6": "hail"}
    assert read_lines("d4 Sky\n1 fog\n2 rain").texts.as_data() == {"1": "fog", "2": "rain"}
    assert read_lines("d3 Sky\nfog\nrain\nsun").texts.as_data() == ["fog", "rain", "sun"]
    assert read_lines("2d6 wolves\nfog\nrain").texts.as_data() == ["2d6 wolves", "fog", "rain"]
    with pytest.raises(DiedropError, match="roll: d100"):
        read_lines("d100: a")


def test_an_edit_leaves_the_rows_as_they_were_typed():
    typed = source("\n    - 01–50: Copper  # dull\n    - 51-00: Silver", "d%", "2D4+6d6")
    assert text_for(read_text(typed, Grid).but(gutter=2), typed).replace("gutter: 2\n", "") == typed


@pytest.mark.parametrize("style", ["", ">", ">-"])
def test_rows_pasted_without_a_bar_are_read_line_by_line(style):
    text = source(f"{style}\n    1–3\tFog\n    4–5\tHail\n    6\tSun")
    grid = read_text(text, Grid)
    assert faces(grid) == WEATHER
    changed = grid.but(techniques={"S": {"text": {"1-6": "Rain"}}})
    assert read_text(text_for(changed, text), Grid) == changed
    assert set(faces(table(f"{style}\n    3 crows watch from\n    2 dead trees"))) == {
        "3 crows watch from 2 dead trees"
    }


@pytest.mark.parametrize("text", ["{1, 2: Fog, 3-6: Sun}", "{1-3: Fog, 4-6: Gold worth 2,500}"])
def test_a_comma_that_leaves_a_number_with_no_text_is_refused(text):
    with pytest.raises(FileError, match="is left with no text"):
        table(text)
