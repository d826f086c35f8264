import copy
import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import diedrop
from diedrop import DiedropError
from diedrop.files import FileError, text_for
from diedrop.grid import Formula, Grid, Status, load_grid, shipped_grids
from diedrop.grid.advice import warnings

FORMATS = Path(__file__).parents[1] / "formats" / "v1"


def test_cells_are_tiles_less_half_a_gutter_named_as_in_a_spreadsheet(drill):
    assert [cell.name for cell in drill.cells[:6]] == ["A1", "B1", "C1", "D1", "E1", "A2"]
    assert [cell.name for cell in drill.cells[40:]] == ["Heart", "Ward", "Edge"]
    assert drill.cell("a1").shape.bounds == pytest.approx((13, 13, 10 + 38 - 3, 10 + 277 / 8 - 3))
    assert drill.cell("Heart").centre == (150, 230)


def test_an_upgrade_changes_one_cell(drill):
    assert [str(drill.cell(name).technique.damage) for name in ("C3", "B3")] == ["SUM + 3", "SUM + 2"]
    assert [drill.cell(name).technique.cost for name in ("C4", "Heart")] == [3, 4]
    assert drill.but(upgrades={"C4": {"cost": -9}}).cell("C4").technique.cost == 0


def test_the_centre_of_a_hollow_shape_is_inside_it(grid_of):
    arch = "[[0, 0], [90, 0], [90, 90], [80, 90], [80, 10], [10, 10], [10, 90], [0, 90]]"
    grid = grid_of(f"landing: centre\nregions: {{Arch: {{polygon: {arch}}}}}")
    assert grid.locate(*grid.cell("Arch").centre) == 0


def test_format_version_1_still_opens():
    grid = load_grid(FORMATS / "grid.yaml")
    assert (grid.name, grid.sheet, grid.margin, grid.gutter) == ("Cięcie Удар 突き", (200, 280), 12, 4.5)
    assert grid.picture == FORMATS / "grid.png"
    assert grid.all_statuses == {"prone": Status(dice=-3, rounds=1), "stunned": Status(dice=-2, rounds=2)}
    trained, pommel = grid.cell("B2").technique, grid.cell("C1").technique
    assert (trained.cost, trained.damage(7, 2), trained.colour) == (0, 15, "#008080")
    assert (pommel.bonus, pommel.status, pommel.worth) == (True, ("stunned",), 2.5)
    assert list(grid.decorations) == ["Blade"]
    assert [cell.name for cell in grid.cells[6:]] == ["Heart", "Ward"]


@pytest.mark.parametrize("name", shipped_grids())
def test_shipped_grids_load_by_name_with_no_warnings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).mkdir()
    assert warnings(diedrop.load_grid(name.upper())) == []


def test_the_veteran_has_the_four_techniques_of_the_source():
    techniques = [
        (t.name, t.cost, str(t.damage), "".join(t.status), t.bonus) for t in load_grid("veteran").techniques.values()
    ]
    assert techniques == [
        ("Thrust", 0, "SUM + 2", "", False),
        ("Heavy Chop", 4, "SUM + 10", "", False),
        ("Knee Kick", 3, "0", "prone", False),
        ("Sidearm Sweep", 2, "2", "", True),
    ]


def test_an_unknown_name_suggests_a_shipped_one():
    with pytest.raises(DiedropError, match="did you mean 'longsword'"):
        load_grid("longswrod")


def test_a_grid_survives_json_pickling_and_copying(drill):
    assert drill.cells
    for again in (
        Grid.from_data(json.loads(json.dumps(drill.to_data()))),
        pickle.loads(pickle.dumps(drill)),
        copy.deepcopy(drill),
    ):
        assert again == drill
        assert hash(again) == hash(drill)
    assert drill.model_copy(update={"gutter": 0}).cell("A1").shape.bounds[0] == 10


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("gutter: 6 ", "GUTTER: '6,0 mm' "),
        ("gutter: 6 ", "gutter:\xa00.6cm "),
        ("sheet: A4", "sheet: 210 × 297 mm"),
        ("landing: touch", "Landing: Touch"),
        ("SUM + 2", "(SUM) + 2"),
        ("SUM + 10", "10+sum damage"),
        ("cost: -1", "cost: −1"),
        ("status: prone", "status: Prone"),
        ("cost: 4", "cost: “4”"),
        ("name: Longsword", "name: Longsword # 2"),
        ("technique: C", "Technique: c"),
        ("  . T T K .\n", "\n  .  t\tT K .   # the middle\n\n"),
        ("name: Longsword", "---\nVersion: 1\nname: Longsword"),
        ("\n", "\r"),
    ],
)
def test_a_file_as_people_type_it_reads_as_a_clean_one(drill, drill_text, grid_of, clean, typed):
    assert clean in drill_text
    assert grid_of(drill_text.replace(clean, typed)) == drill


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_notepads_encodings(drill, drill_text, tmp_path, encoding):
    text = "\ufeff" * (encoding == "utf-16-be") + drill_text.replace("Longsword", "Cięcie Удар 突き")
    (tmp_path / "a.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_grid(tmp_path / "a.yaml") == drill.but(name="Cięcie Удар 突き")


@pytest.mark.parametrize("name", ["No", "on", "1:30", "null", "007", "~"])
def test_names_stay_text(grid_of, name):
    grid = grid_of(f"name: {name}\ntechniques:\n  {name}:\n    name: {name}\nlayout: |\n  {name} .")
    assert grid.name == grid.cell("A1").key == grid.cell("A1").technique.name == name
    assert grid_of(text_for(grid)) == grid


def test_american_spelling(grid_of):
    grid = grid_of("landing: center\ntechniques: {T: {Color: Dark Red}}")
    assert (grid.landing, grid.techniques["T"].colour) == ("centre", "#8b0000")


def test_a_tables_cells_carry_one_text_or_one_for_each_face(grid_of):
    grid = grid_of(
        "kind: Table\ntechniques:\n  F: {name: Forest, text: {1: wolves, 2: owls}}\nlayout: F .\n"
        "regions:\n  Lake: {circle: [50, 50, 9], text: Still water}"
    )
    assert [grid.cell("A1").technique.reading("d6", face, None).text for face in (1, 2, 3)] == [
        "wolves",
        "owls",
        "wolves",
    ]
    assert grid.cell("Lake").technique.reading("d6", 5, None).text == "Still water"


@pytest.mark.parametrize(
    ("clean", "typed", "line", "cause"),
    [
        ("description: A quick point", "colour: #ff0000", 7, 'write "#ff0000" in quotes'),
        ("  S: {name: Sidearm Sweep, cost: 2, damage: 2, bonus: true}", "  S:\n    color: #f00", 11, "in quotes"),
        ("A quick point", "Quick, sharp", 7, "a comma ends a value"),
        ("cost: 4", "cost:4", 8, "space after the colon"),
        ("cost: 4", "cost: 4, Cost: 5", 8, "repeated"),
        ("cost: 4", "cost: 4.5", 8, "whole number"),
        ("cost: 4", "cost: '1,000'", 8, "two ways"),
        ("cost: 4", "cost: -1", 8, "at least 0"),
        ("cost: 4", "cost: 10001", 8, "at most 10,000"),
        ("SUM + 10", "SUM + 10001", 8, "at most 10,000"),
        ("SUM + 10", "SUM * DICE", 8, "not a formula"),
        ("hazard: true", "hazard", 11, "yes or no"),
        ("hazard: true", "hazard: true, bonus: true", 11, "cannot be a bonus"),
        ("status: prone", "status: prome", 9, "did you mean 'prone'"),
        ("layout: |", "layout: >", 12, "layout: |"),
        ("layout: |", "layout:", 12, "layout: |"),
        ("  . S . . .", "  . Thrust . . .", 18, "use its key, 'T'"),
        ("C3: {", "A1: {", 22, "blank"),
        ("C3: {", "Z9: {", 22, "no cell 'Z9'"),
        ("C3: {", "c4: {", 23, "repeated"),
        ("[150, 230, 12]", "[205, 230, 12]", 25, "off the sheet"),
        ("[150, 230, 12]", "[150, 230, 12,5]", 25, "decimals with a point"),
        ("[150, 230, 12]", "[150, 230, .nan]", 25, "expected a number"),
        ("[150, 230, 12]", "[150, 230, 1e999]", 25, "ordinary size"),
        ("[150, 230, 12]", "[150, 230, 12", 25, "close the bracket"),
        ("Heart:", "B2:", 25, "layout has this name"),
        ("gutter: 6", "gutter: 40", 4, "make it narrower"),
        ("margin: 10", "margin: 110", 3, "no room"),
        ("sheet: A4", "sheet: [601, 300]", 2, "at most 600"),
        ("sheet: A4", "sheet: B5", 2, "A4, Letter"),
        ("  C: {", "\tC: {", 8, "spaces, not tabs"),
        ("name: Longsword", "name: Sword: long", 1, "in quotes"),
        ("name: Longsword", 'name: "a\\0b"', 1, "control character"),
        ("name: Longsword", "```yaml", 1, "remove the ```"),
        ("name: Longsword", "name:Longsword", 1, "space after the colon"),
        ("name: Longsword", "// my sword", 1, "start a comment with #"),
        ("sheet: A4", "  sheet: A4", 2, "like the one above"),
        ("sheet: A4", "sheet: [8.5, 297]", 2, "another unit needs its name"),
        ("layout: |\n  ", "layout: |\n", 13, "indent the lines that follow"),
        ("  . S . . .", "  . S - . .", 18, "a dot for a blank"),
        ("  . S . . .", "  . TS . . .", 18, "spaces between"),
        ("status: prone", "status: none", 9, "leave this key out"),
        ("[150, 230, 12]", "[150 230 12]", 25, "commas between"),
        ("circle: [150, 230, 12]", "polygon: [1, 1, 9, 1, 9, 9]", 25, "brackets of its own"),
        ("name: Longsword", "version: 2\nruns: 3", 1, "newer format"),
    ],
)
def test_a_fault_gets_its_line_and_cause_and_nothing_else(drill_text, grid_of, clean, typed, line, cause):
    with pytest.raises(FileError) as refusal:
        grid_of(drill_text.replace(clean, typed, 1))
    assert str(refusal.value).startswith(f"mine.yaml:{line}: ")
    assert cause in str(refusal.value)
    assert len(refusal.value.faults) == 1


def test_an_entry_that_is_not_indented_is_told_where_it_belongs(grid_of):
    with pytest.raises(FileError, match="2: T: unknown key; if it belongs under `techniques`, indent it"):
        grid_of("techniques:\nT: {name: Thrust}\n")


def test_every_fault_comes_in_one_go(drill_text, grid_of):
    slips = {
        "gutter": "guter",
        "cost: 4": "cost: four",
        "cost: 3, status: prone": "cost: x, status: dazed",
        ". T T K .": ". T T K",
        ". S .": ". X .",
        "C, circle: [150, 230, 12]": "Q, circle: [150, 230]",
        "rect: [20,": "colour: reddish, rect: [200,",
    }
    for clean, typed in slips.items():
        drill_text = drill_text.replace(clean, typed)
    with pytest.raises(FileError) as refusal:
        grid_of(drill_text + "name: Again\n")
    assert [fault.line for fault in refusal.value.faults] == [4, 8, 9, 9, 15, 18, 25, 25, 26, 26, 28]


@pytest.mark.parametrize("image", ["../out.png", "link.png", "/art/in.png", "C:\\art\\in.png", "art/../../out.png"])
def test_a_picture_must_lie_in_the_grids_folder(tmp_path, image, link):
    (tmp_path / "grid" / "art").mkdir(parents=True)
    for picture in ("out.png", "grid/art/in.png"):
        (tmp_path / picture).write_bytes(b"picture")
    if image == "link.png":
        link(tmp_path / "grid" / image, tmp_path / "out.png")
    file = tmp_path / "grid" / "mine.yaml"
    file.write_text("image: art\\in.png")
    assert load_grid(file).picture == tmp_path / "grid" / "art" / "in.png"
    file.write_text(f"image: {image}")
    with pytest.raises(FileError, match=r"mine\.yaml:1: image: .* own folder"):
        load_grid(file)


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("2 * SUM - 1", 13),
        ("Damage (sum)+2", 9),
        ("SUM × 2", 14),
        ("3 DICE", 6),
        ("1 - SUM", 0),
        ("-DICE + 5", 3),
        (4, 4),
    ],
)
def test_formulas_on_two_dice_that_add_up_to_7(typed, damage):
    assert Formula.parse(typed)(7, 2) == damage


@pytest.mark.parametrize(
    "typed", ["", "1 2", "SUM 2", "SUM * (SUM + 1)", "SUM / 2 / 2", "1d6", "1.5", "SUM +", "2²", "exit()"]
)
def test_anything_else_is_no_formula(typed):
    with pytest.raises(DiedropError, match="not a formula"):
        Formula.parse(typed)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(["SUM", "DICE", "2", "30", " + ", " - ", "*", " ", "x"]), max_size=7))
def test_a_formula_is_refused_or_is_what_python_makes_of_it(pieces):
    typed = "".join(pieces)
    try:
        formula = Formula.parse(typed)
    except DiedropError:
        return
    assert Formula.parse(str(formula)) == formula
    try:
        expected = eval(typed, {"SUM": 7, "DICE": 2})
    except (SyntaxError, NameError):
        return  # such as 2 SUM, which people write and Python does not
    assert formula(7, 2) == max(0, expected)


SCRAPS = [
    *"{}[]:,#&*!|>'\"-?%\n\t .0\x85\u2028é😀",
    "<<: ",
    "&a ",
    "*a ",
    "1e9",
    "\n  ",
    ": ",
    "---\n",
    "text: ",
    "[[",
    "? ",
]


@settings(max_examples=600)
@given(
    st.lists(st.tuples(st.integers(0, 960), st.integers(0, 12), st.sampled_from(["", *SCRAPS])), min_size=1, max_size=3)
)
def test_a_mangled_file_gets_a_clean_error_or_makes_a_round_trip(drill_text, grid_of, cuts):
    for start, length, scrap in cuts:
        drill_text = drill_text[:start] + scrap + drill_text[start + length :]
    try:
        grid = grid_of(drill_text)
    except FileError as error:
        assert all(fault.line for fault in error.faults)
        return
    assert grid_of(text_for(grid)) == grid
    changed = grid.but(gutter=0, upgrades={}, description="New")
    assert grid_of(text_for(changed, drill_text)) == changed


WORDS = st.sampled_from(
    [*Grid.model_fields, "T", "A1", "text", "cost", "damage", "circle", "polygon", "technique", "5", ""]
)
VALUES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3))


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(list(Grid.model_fields)), VALUES, max_size=3))
def test_values_of_any_form_get_a_clean_error_or_make_a_round_trip(grid_of, data):
    try:
        grid = grid_of(json.dumps(data))
    except FileError as error:
        assert "Input should" not in str(error)
        return
    assert grid_of(text_for(grid)) == grid
