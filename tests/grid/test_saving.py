import errno
import os
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diedrop import DiedropError
from diedrop.files import text_for
from diedrop.grid import Region, Technique, arranging, edits, find_grid, load_grid, save_grid

BLOCKS = """\
# heading
Name: 'Cięcie 😀'   # title
techniques:
    # the plain one
    T: &plain
        Cost: &cheap 1   # cheap
        damage: (sum) + 2
        description: >   # folded
            A quick
            point

    C:
        <<: *plain
        name: Chop
    K: {
        cost: *cheap,   # as cheap
        status: Prone }
    S: *plain
layout: |   # rows
    . T   .   # top

    C . K
upgrades:   # none yet
regions:
    # lowest
    Heart:
        circle:
            - 150   # x
            - 230
            - 12
    Edge:
        technique: t
        polygon:
        - [100, 240]
        - [130, 280]
        - [90, 280]
# footing"""


def changed_lines(before, after):
    return [new for old, new in zip(before.splitlines(), after.splitlines(), strict=True) if old != new]


@pytest.mark.parametrize("name", ["drill", "same/merge-key", "same/spelling", "same/windows"])
def test_changing_one_cell_changes_one_byte(cases, tmp_path, name):
    original, file = (cases / f"{name}.yaml").read_bytes(), tmp_path / "mine.yaml"
    file.write_bytes(original)
    save_grid(edits.paint(load_grid(file), ["E6"], "K"), file)
    assert file.read_bytes() == original.replace(b". S . . .", b". S . . K")


def test_values_change_in_place(grid_of):
    grid = edits.paint(arranging.move(grid_of(BLOCKS), ["Heart"], 1.5, 0), ["A1"], "K").but(name="No")
    assert changed_lines(BLOCKS, text_for(grid, BLOCKS)) == [
        "Name: 'No'   # title",
        "    K T   .   # top",
        "            - 151.5   # x",
    ]


def test_a_change_to_an_anchor_does_not_spread(grid_of):
    grid = grid_of(BLOCKS)
    grid = edits.put_technique(grid, "T", grid.techniques["T"].but(cost=5))
    again = grid_of(text_for(grid, BLOCKS))
    assert [technique.cost for technique in again.techniques.values()] == [5, 1, 1, 1]


def test_comments_follow_a_region_that_is_renamed_or_restacked(grid_of):
    grid = edits.restack_regions(edits.rename_region(grid_of(BLOCKS), "Heart", "Liver"), ["Liver"], 0)
    text = text_for(edits.restack_regions(grid, ["Liver"], 1), text_for(grid, BLOCKS))
    assert "- [90, 280]\n    # lowest\n    Liver:\n        circle:\n            - 150   # x\n" in text


def random_edit(grid, dice):
    key, region = dice.choice([*grid.techniques, "N"]), dice.choice([*grid.regions, "New"])
    cell = dice.choice([cell.name for cell in grid.cells] or ["A1"])
    words = dice.choice(
        ["", "No", "a, b: {c}", "# x", "two\nlines", "'\"", "007", "突き", "<<", "- *", "1e3", "a,\xa0b"]
    )
    technique = grid.techniques.get(key, Technique())
    return dice.choice(
        [
            lambda: grid.but(name=words, gutter=dice.choice([0, 6, 2.5])),
            lambda: edits.put_technique(grid, key, technique.but(cost=dice.randrange(3), description=words)),
            lambda: edits.put_technique(grid, key, technique.but(colour=dice.choice([None, "red"]), text=[words, "b"])),
            lambda: edits.rename_technique(grid, key, words),
            lambda: edits.remove_technique(grid, key),
            lambda: edits.paint(grid, [cell], dice.choice([key, None])),
            lambda: edits.set_upgrade(grid, cell, dice.randrange(2)),
            lambda: edits.resize_layout(grid, dice.randrange(5), dice.randrange(5)),
            lambda: edits.set_sheet(grid, dice.choice(["A4", "Letter", (200, 200)])),
            lambda: edits.put_region(grid, region, Region(rect=(1, 2, 3, 4))),
            lambda: edits.rename_region(grid, region, words),
            lambda: edits.remove_region(grid, region),
            lambda: edits.restack_regions(grid, [region], dice.choice([-1, 1])),
            lambda: edits.reshape_region(grid, region, [(0, 0), (50, 0), (50, 50), (0, 50)][: dice.choice([3, 4])]),
        ]
    )()


@given(st.integers(0, 10**6), st.booleans())
def test_any_edits_read_back_and_leave_the_outer_comments_in_place(drill_text, grid_of, seed, blocks):
    dice, text = random.Random(seed), BLOCKS if blocks else f"# heading\n{drill_text}# footing\n"
    grid = grid_of(text)
    for _ in range(4):
        for _ in range(dice.randrange(1, 5)):
            with suppress(DiedropError):
                grid = random_edit(grid, dice)
        text = text_for(grid, text)
        assert grid_of(text) == grid
        assert text.startswith("# heading\n") and text.endswith("# footing\n")


def test_a_broken_file_is_replaced_but_its_comments_are_kept(drill, grid_of):
    text = text_for(drill, "# my notes\nnmae: 'a # b'  # more\n")
    assert text.startswith("# my notes\n# more\nversion: 1\n")
    assert grid_of(text) == drill


def test_a_failed_write_keeps_the_old_file(drill, drill_text, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "mine.yaml"
    file.write_text(drill_text)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DiedropError, match=r"cannot write .* No space left"):
        save_grid(drill.but(name="New"), file)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], drill_text)


def test_a_shipped_grid_is_never_overwritten():
    with pytest.raises(DiedropError, match="another folder"):
        save_grid(load_grid("longsword"), find_grid("longsword"))


def test_save_as_takes_the_picture_along_without_replacing_another(drill, drill_text, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "body.png").write_bytes(b"mine")
    (tmp_path / "new" / "body.png").write_bytes(b"theirs")
    pictured = edits.set_picture(drill, tmp_path / "body.png")
    assert pictured.cells  # what a grid has worked out about itself is no part of its file
    for _ in range(2):
        saved = save_grid(pictured, tmp_path / "new" / "copy.yaml", like=drill_text)
    assert saved == load_grid(tmp_path / "new" / "copy.yaml")
    assert (saved.image, saved.picture.read_bytes()) == ("body-2.png", b"mine")
    assert (tmp_path / "new" / "body.png").read_bytes() == b"theirs"
    assert "# one cell's training" in (tmp_path / "new" / "copy.yaml").read_text()


def test_a_painted_row_keeps_its_columns(grid_of):
    text = "techniques: {T: {}}\nlayout: |\n  .   .   T   # head\n  T   .   .\n"
    assert text_for(edits.paint(grid_of(text), ["A1"], "T"), text) == text.replace(".   .   T", "T   .   T")


def test_corners_keep_their_comments_when_one_is_added_or_removed(grid_of):
    corners = ["    - [10, 10]  # hilt\n", "    # the edge\n    - [90, 10]\n", "    - [5 cm, 90]  # tip\n"]
    start = "regions:\n  Blade:\n    polygon:  # clockwise\n"
    three, four = start + "".join(corners), start + "".join([corners[0], "    - [50, 5]\n", *corners[1:]])
    assert text_for(grid_of(four), three) == four
    assert text_for(grid_of(three), four) == three


def test_comments_inside_brackets_outlive_a_new_corner(grid_of):
    text = "regions:\n  Blade:\n    polygon: [\n      [1, 1],  # hilt\n      [9, 1], [5, 9]  # tip\n    ]\n"
    grid = edits.reshape_region(grid_of(text), "Blade", [(1, 1), (9, 1), (9, 9), (1, 9)])
    assert text_for(grid, text).endswith("polygon: [[1, 1], [9, 1], [9, 9], [1, 9]]\n    # hilt\n    # tip\n")
