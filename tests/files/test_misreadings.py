"""Files that are valid YAML, and were once read as something other than what their writers meant."""

from pathlib import Path

import pytest
import yaml

from diedrop.cli import run
from diedrop.dice import die_named
from diedrop.errors import DiedropError
from diedrop.files import FileError, read_text, text_for
from diedrop.files.scalars import length
from diedrop.games.duel.character import Pool
from diedrop.games.stories import NAMES, game_named
from diedrop.grid import Grid, load_grid
from diedrop.notation import parse_dice
from diedrop.table import Table

CASES = Path(__file__).parent / "misread"
TECHNIQUES = "techniques: {T: {damage: 1}, C: {damage: 2}}\n"


def texts_of(entry):
    return [row.text for _, rows in entry.text.tables for row in rows]


def table(text):
    return read_text(f"kind: table\ntechniques:\n  S:\n    {text}\nlayout: S\n", Grid).techniques["S"]


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        (
            "ampersand-and-bang",
            {2: "'&Bang' is read as a YAML anchor", 5: "'!' is read as", 7: '"#d0705cff" in quotes'},
        ),
        ("one-unit", {2: "40 could be in mm or in cm"}),
        ("thousands-in-a-list", {5: "'1,000 nails' is read as two"}),
    ],
)
def test_each_doubtful_line_is_a_fault(name, faults):
    with pytest.raises(FileError) as error:
        load_grid(CASES / f"{name}.yaml")
    found = {fault.line: fault.cause for fault in reversed(error.value.faults)}
    assert found.keys() == faults.keys()
    assert all(words in found[line] for line, words in faults.items())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text: [Cell #12, Rats\n      ]", "'#12, Rats' is lost"),
        ("text:\n      - Fog\n        - Rain", "line its dash up"),
        ("text: [Tar, “Run, fool”]", "'“Run, fool”' is read as two"),
        ("text: [„Lauf, Narr“, Teer]", "read as two"),
        ('text: [He says "run, you fool", Tar]', "read as two"),
        ("text: [Rope (hemp, 50 ft), Tar]", "read as two"),
        ("text: [Il dit « cours, idiot », Tar]", "read as two"),
        ("text: [He says 'run, Bob's dog', Tar]", "read as two"),
        ("text: [Tar, 1,5 kg of salt]", "read as two"),
        ("text: [¡Hola, amigo!, Brea]", "read as two"),
        ("text: [Gold, 2,500]", "read as two"),
        ("text: [1,000 nails]", "read as two"),
        ("text: [Tar, &c and so on]", "anchor"),
        ("text:\n      1. Fog\n      2. Rain", "read as one text"),
        ("text:\n      • Fog\n      • Rain", "read as one text"),
        ("text:\n      -Fog\n      -Rain", "read as one text"),
        ("text: [Fog; Rain; Sun]", "read as one item"),
        ("text: [霧，雨]", "read as one item"),
        ("text: [Fog, #1 fan,\n      Rain]", "'#1 fan' is lost"),
        ("name: &Co", "anchor"),
        ("name: !!Boom now", "'!!Boom' is read as a YAML tag"),
        ("name: !!binary QUJD", "tag"),
        ("colour: #abcd", "colour is lost"),
    ],
)
def test_text_that_yaml_would_change_is_refused(text, cause):
    with pytest.raises(FileError, match=cause):
        table(text)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("text: [100,200,300]", ("100", "200", "300")),
        ('text: ["1,000 nails", "Cell #12", "&c"]', ("1,000 nails", "Cell #12", "&c")),
        (
            'text: [A 6" nail, A 2" pipe, Rope (hemp), Bob\'s hat]',
            ('A 6" nail', 'A 2" pipe', "Rope (hemp)", "Bob's hat"),
        ),
        ("text: [Salt & tar, Run!, C#, No, 007, 1e3, null]", ("Salt & tar", "Run!", "C#", "No", "007", "1e3", "null")),
        ("text: [&a Fog, *a, !!str 12]", ("Fog", "Fog", "12")),
        ("text: [Get 'em, Bob's hat, A 'hat']", ("Get 'em", "Bob's hat", "A 'hat'")),
        ("text: [»Lauf«, »Narr«, ‚Lauf‘, Bob’s]", ("»Lauf«", "»Narr«", "‚Lauf‘", "Bob’s")),
        ("text: [Sad :(, Happy :), Rope (cut, Tar (hot)]", ("Sad :(", "Happy :)", "Rope (cut", "Tar (hot)")),
        ("text: Follow #dragons", ("Follow #dragons",)),
        ("text: Flat #B or #C: ask # todo", ("Flat #B or #C: ask",)),
        ("text: Dial #*3", ("Dial #*3",)),
        ("text: Fog   #to be improved", ("Fog",)),
        ("text: Go\n      north #now", ("Go north #now",)),
        ("text: {1: Fog, 2: Cell #12\n      }", ("Fog", "Cell #12")),
        ("text:\n      1: Room  #3\n      2: #1 fan\n      3: # later", ("Room  #3", "#1 fan", "")),
        ("text: #faces\n      - Fog # todo\n      - #winning\n      - 'Sun' #hot", ("Fog", "#winning", "Sun")),
        ("cost: &spare 2 #3 was too dear\n    colour: null\n    text: Fog", ("Fog",)),
    ],
)
def test_sound_text_is_read_as_typed(text, faces):
    assert tuple(texts_of(table(text))) == faces


@pytest.mark.parametrize("like", [None, "kind: table\ntechniques:\n  S:\n    text: [Fog, Tar)]\nlayout: S\n"])
@pytest.mark.parametrize("faces", [["Rope (hemp", "Tar)"], ["“Run", "Wool", "fool”"], ["a; b; c"], ["霧，雨"]])
def test_a_list_that_would_be_doubted_is_saved_in_quotes(faces, like):
    grid = Grid(kind="table", techniques={"S": {"text": faces}}, layout="S")
    assert texts_of(read_text(text_for(grid, like), Grid).techniques["S"]) == faces


def test_lists_that_the_first_release_saved_with_no_quotes_open_whole():
    text = (Path(__file__).parents[1] / "formats/0.1/bare-lists.yaml").read_text(encoding="utf-8")
    for stored in (text, "# mine\r\n" + text.replace("\n", "\r\n")):
        grid = read_text(stored, Grid)
        faces = [texts_of(each) for each in (*grid.techniques.values(), grid.regions["R"])]
        assert faces == [["(a", "b)"], ["“Run", "Wool", "fool”"], ["«a", "b»"], ['say "x', 'y"']]
    assert read_text(text_for(changed := grid.but(margin=3), text), Grid) == changed
    with pytest.raises(FileError, match="read as two"):  # typed into a file that this release saved
        read_text(text_for(grid).replace('"(a"', "(a"), Grid)


TAILED = """name: Follow #dragons
description: 'Hunt' #draft
credit: #1 fan
image: map #2.png
margin: 5 #narrow
techniques:
  S:
    colour: red #bright
    status: prone #ouch
    text:
      - Cell #12 # dark
      - Rats
layout:
  - S . #top
regions:
  A:
    technique: S #same
    circle: [50, 50, 9]
"""


def test_a_word_after_a_hash_is_more_of_a_text_and_a_comment_on_anything_else():
    grid = read_text(TAILED, Grid)
    own = grid.techniques["S"]
    assert (grid.name, grid.description, grid.credit, grid.image) == ("Follow #dragons", "Hunt", "#1 fan", "map #2.png")
    assert (grid.margin, own.colour, own.status, grid.layout) == (5, "#ff0000", ("prone",), (("S", "."),))
    assert texts_of(own) == ["Cell #12", "Rats"] == texts_of(load_grid(CASES / "hash-in-a-list.yaml").techniques["S"])


def test_saving_replaces_the_whole_of_such_a_text_and_keeps_the_comments():
    grid = read_text(TAILED, Grid)
    own = grid.techniques["S"].but(colour="blue", text=["Cage", "Rats"])
    changed = grid.but(name="Flee", description="Chase", credit="Ann", margin=6, techniques={"S": own})
    changes = {"Follow #dragons": "Flee", "'Hunt'": '"Chase"', "#1 fan": "Ann", "5 #": "6 #", "Cell #12": "Cage"}
    expected = TAILED.replace(": red", ': "#0000ff"')
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert text_for(changed, TAILED) == expected


def test_a_negative_damage_points_to_heal_wherever_it_is_met(tmp_path, capsys):
    (path := tmp_path / "wind.yaml").write_text("techniques: {M: {name: Second wind, damage: -4}}\nlayout: M")
    for command in (["check"], ["simulate", "--throws", "1", "--defence", "0"]):
        assert run([*command, str(path)]) == 0
        assert "".join(capsys.readouterr()).count("use `heal`") == 1
    assert run(["resolve", str(path), "--attack", "A1:3"]) == 0
    assert "`heal`" in capsys.readouterr().out


@pytest.mark.parametrize("game", NAMES)
def test_story_content_keeps_its_tails_too(game):
    data = yaml.load(game_named(game).shipped.read_text(encoding="utf-8"), yaml.BaseLoader)
    lines = yaml.safe_dump(data, width=999).splitlines()
    place = next(n for n, line in enumerate(lines) if line.lstrip().startswith("- ") and not set(line) & set(":'\""))
    lines[place] += " #dragons"
    assert f"{lines[place].strip(' -')}'" in str(read_text("\n".join(lines), game_named(game).content).to_data())


def test_names_listed_with_no_brackets_go_on_after_a_hash():
    text = (CASES.parents[1] / "formats/v1/shooting-sheets.yaml").read_text(encoding="utf-8")
    sheets = read_text(text.replace("[Zofia, Émile]", "Agent #nine, Bob"), game_named("shooting").content)
    assert sheets.heart.names == ("Agent #nine", "Bob")


def test_changing_the_last_alias_of_a_text_keeps_the_file_in_its_order():
    text = "name: &n Axe\n# why\ndescription: *n\n"
    assert text_for(read_text(text, Grid).but(description="Big"), text) == "name: Axe\n# why\ndescription: Big\n"


def test_dumped_and_pasted_layouts():
    assert load_grid(CASES / "dumped-layout.yaml").layout == (("T", "."), (".", "T"))
    assert load_grid(CASES / "pasted-layout.yaml").layout == (tuple("T..C"), tuple(".TC."))


@pytest.mark.parametrize(
    ("rows", "layout"),
    [
        ("T\tC\n  \t\n  \tC", ["TC", "..", ".C"]),
        ("T\t\t.\t\tC\n  .\t\tT\t\t.", ["T.C", ".T."]),
        ("\tT\n  C\t", [".T", "C."]),
        ("T\tC\n  C\tT", ["TC", "CT"]),
        ("T   C\n  C   T", ["TC", "CT"]),
        ("T  C\n  C T", ["TC", "CT"]),
        ("T   C\n    C   T\ntiles: hex", ["TC", "CT"]),
    ],
)
def test_tabs_and_spaces_part_cells_or_line_them_up(rows, layout):
    text = f"{TECHNIQUES}# mine\nlayout: |\n  {rows}\n"
    grid = read_text(text, Grid)
    assert grid.layout == tuple(map(tuple, layout))
    saved = text_for(changed := grid.but(layout=[["C"] * grid.columns, *grid.layout[1:]]), text)
    assert read_text(saved, Grid) == changed and "# mine\nlayout" in saved


def test_marks_of_direction_change_no_number_or_cell():
    grid = read_text("gutter: \u200e4\u200f\ntechniques: {א: {cost: \u200f2}}\nlayout: |\n  \u200fא .\u200e\n", Grid)
    assert (grid.gutter, grid.techniques["א"].cost, grid.layout) == (4, 2, (("א", "."),))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("layout: |\n  T # T\n  C # .", "unknown technique '#'"),
        ("layout: 'T .\n  . T\n\n  '", "joined these rows"),
        ("layout: |\n  T   C\n    T C", "spaces in these rows seem to stand for blank"),
        ("layout: |\n  T  C     T\n  C     T  C # low", "spaces in these rows seem to stand for blank"),
        ("regions: {A: {rect: [10,5, 20,5, 30, 40]}}", "write decimals with a point"),
        ("regions: {A: {circle: [100, 50, 20,5]}}", "write decimals with a point"),
        ('image: "art\\new.png"', "write the path with /"),
    ],
)
def test_other_slips_that_would_pass_for_something_else(text, cause):
    with pytest.raises(FileError, match=cause):
        read_text(TECHNIQUES + text, Grid)


def test_a_pasted_layout_that_has_lost_its_last_tabs_is_refused():
    with pytest.raises(FileError, match="write a dot for each blank"):
        read_text(f"{TECHNIQUES}layout: |\n  T\t\t\tC\n  \tT\tC\n", Grid)


@pytest.mark.parametrize("style", [None, '"', "'"])
def test_a_grid_survives_being_dumped_by_a_program(style):
    grid = load_grid("veteran")
    data = grid.to_data() | {"image": None} if style is None else grid.to_data()
    assert read_text(yaml.safe_dump(data, default_style=style), Grid) == grid


@pytest.mark.parametrize(
    "typed", ['0.5"', "0.5 inch", "0,5 Inches", "0.5”", "0.5″", ".5in.", '1/2"', "½ in", "“12.7”", "1.27cm", "0.0127 m"]
)
def test_half_an_inch(typed):
    assert length(typed) == 12.7


@pytest.mark.parametrize("typed", ['8.5 x 11"', '8.5" x 11"', "8 1/2 by 11 inches", "8½ × 11 in", "[8.5 in, 279.4 mm]"])
def test_letter_paper(typed):
    assert read_text(f"sheet: {typed}", Grid).sheet == read_text(f"tray: {typed}", Table).tray == (215.9, 279.4)


@pytest.mark.parametrize("typed", ["50cm x 70", "[50, 70 cm]", '[12", 14]'])
def test_one_unit_for_two_lengths_is_refused(typed):
    with pytest.raises(FileError, match="give each of these lengths its unit"):
        read_text(f"tray: {typed}", Table)


def test_one_unit_is_enough_where_the_rest_can_only_be_millimetres():
    assert read_text("tray: [230, 32 cm]", Table).tray == (230, 320)


@pytest.mark.parametrize("typed", ["d20", "1d20", "1D20", " 1 d 20", "1 x d20", "１ｄ２０"])
def test_one_die_however_it_is_named(typed):
    assert (die_named(typed).name, Pool.parse(typed)) == ("d20", (1, "d20"))


@pytest.mark.parametrize(
    ("typed", "groups", "plus"),
    [
        ("2d4 + 6d6", [(2, 4), (6, 6)], 0),
        ("2d4,6 × D6s", [(2, 4), (6, 6)], 0),
        ("d66", [(1, 66)], 0),
        ("d%", [(1, 100)], 0),
        ("3d6 − 2 + 5", [(3, 6)], 3),
    ],
)
def test_dice_notation(typed, groups, plus):
    assert parse_dice(typed) == (tuple(groups), plus) == parse_dice(str(parse_dice(typed)))


@pytest.mark.parametrize(
    "typed", ["", "6", "d", "0d6", "d0", "2d6 3", "2d6 - d4", "1,000d6", "2d6, 3", "2d6+", "1.5d6"]
)
def test_what_is_not_dice(typed):
    with pytest.raises(DiedropError):
        parse_dice(typed)


def test_several_dice_are_not_one_kind():
    assert die_named("1d3 - 1").faces == (0, 0, 1, 1, 2, 2)
    for typed in ("2d6", "11d6", "d6+1"):
        with pytest.raises(DiedropError, match="no die called"):
            die_named(typed)


@pytest.mark.parametrize("shape", ["circle: [10, 15, 2 cm]", "polygon: [[2 cm, 2 cm], [9, 2], [5, 9]]"])
def test_one_unit_for_a_shape_is_refused(shape):
    with pytest.raises(FileError, match="give each of these lengths its unit"):
        read_text(f"regions: {{A: {{{shape}}}}}", Grid)
