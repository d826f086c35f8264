"""Undo, saving, recovery and changes on disk, with no window."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from diedrop.app.designer.design import Design
from diedrop.app.designer.drafts import leftovers
from diedrop.errors import DiedropError
from diedrop.grid import edits, find_grid, load_grid

TEXT = """\
# My first sword
techniques:
  T: {name: Thrust, damage: SUM + 2}  # the quick one
name: Sword
layout: |
  T .
  . .
"""
THEIRS = TEXT.replace("SUM + 2", "SUM + 9")


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "sword.yaml").write_text(TEXT)
    return path


@pytest.fixture
def edited(file):
    design = Design.opened(file)
    design.edit(edits.paint(design.grid, ["B2"], "T"))
    return design


def damage(grid):
    return str(grid.techniques["T"].damage)


def save(design, path=None):
    assert path or design.may_overwrite()
    design.mark_saved(design.writer(path or design.path)())


def test_an_edit_during_the_writing_stays_unsaved(edited, file):
    write = edited.writer(file)
    edited.edit(edited.grid.but(name="Later"))
    edited.mark_saved(write())
    assert load_grid(file).name == "Sword" and edited.unsaved and leftovers()[0].name == "Later"
    edited.undo()
    assert not edited.unsaved


def test_a_gesture_is_one_step_and_undoing_it_leaves_nothing_to_save(file):
    design = Design.opened(file)
    for cell in ("B1", "B2"):
        design.edit(edits.paint(design.grid, [cell], "T"), "drag")
    assert design.unsaved
    design.undo()
    assert design.grid == load_grid(file) and not design.unsaved
    design.redo()
    assert design.grid.layout == (("T", "T"), (".", "T"))


def test_saving_keeps_comments_and_order_in_the_file_and_in_a_copy(edited, file):
    wanted, copy = TEXT.replace("  . .", "  . T"), file.with_name("copy.yaml")
    copy.write_text("# something else\nname: Other\n")
    save(edited)
    assert file.read_text() == wanted and not edited.unsaved
    save(edited, copy)
    assert copy.read_text() == wanted and edited.path == copy


def test_undo_goes_back_to_what_was_saved_in_the_middle_of_typing(file):
    design = Design.opened(file)
    design.edit(design.grid.but(name="Sp"), "name")
    save(design)
    design.edit(design.grid.but(name="Spear"), "name")
    design.undo()
    assert design.grid.name == "Sp" and not design.unsaved


def test_a_failed_write_keeps_the_edits_the_old_file_and_the_draft(edited, file, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    edited.keep_draft()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(DiedropError, match="No space left"):
        save(edited)
    assert file.read_text() == TEXT and list(file.parent.iterdir()) == [file]
    assert edited.unsaved and Design.recovered(leftovers()[0].file).grid == edited.grid


def test_a_shipped_grid_is_never_overwritten():
    shipped = find_grid("longsword")
    before, design = shipped.read_bytes(), Design.opened(shipped)
    design.edit(design.grid.but(name="Mine"))
    assert design.path is None
    with pytest.raises(DiedropError):
        save(design, shipped)
    assert shipped.read_bytes() == before and design.unsaved


def test_work_is_recovered_after_a_crash_with_its_comments(edited, file):
    edited.keep_draft()
    (leftover,) = leftovers()
    assert (leftover.name, leftover.source) == ("Sword", file)
    recovered = Design.recovered(leftover.file)
    assert recovered.unsaved and recovered.grid == edited.grid
    save(recovered)
    assert file.read_text() == TEXT.replace("  . .", "  . T") and not leftovers()


def test_a_draft_of_the_first_format_still_opens():
    design = Design.recovered(Path(__file__).parents[2] / "formats" / "v1" / "draft.json")
    assert design.unsaved and design.grid.cell("C3").technique.name == "Jab"


def test_recovered_work_does_not_overwrite_what_was_written_since(edited, file):
    edited.keep_draft()
    file.write_text(THEIRS)
    assert not Design.recovered(leftovers()[0].file).may_overwrite()


def test_the_draft_lasts_only_while_work_is_unsaved(edited):
    edited.keep_draft()
    leftovers()[0].file.unlink()  # as another window might
    edited.keep_draft()
    assert len(leftovers()) == 1
    edited.abandon()
    edited.keep_draft()  # one that was still on its way
    assert not leftovers()


def test_a_damaged_draft_is_reported_and_left_alone(edited):
    edited.keep_draft()
    edited.draft_file.write_text("{")
    with pytest.raises(DiedropError, match="damaged"):
        Design.recovered(leftovers()[0].file)
    assert edited.draft_file.read_text() == "{"


def test_a_file_changed_elsewhere_reloads_and_undo_goes_back(file):
    design = Design.opened(file)
    file.write_text(THEIRS)
    assert design.refresh() and damage(design.grid) == "SUM + 9" and not design.unsaved
    design.undo()
    assert damage(design.grid) == "SUM + 2" and design.unsaved


@pytest.mark.parametrize("keep", [True, False])
def test_either_side_of_a_clash_can_be_had_back(edited, file, keep):
    mine = edited.grid
    file.write_text(THEIRS)
    assert not edited.refresh() and edited.grid == mine and edited.clash == load_grid(file)
    assert not edited.may_overwrite()
    edited.keep_mine() if keep else edited.take_theirs()
    assert (edited.grid == mine) == edited.unsaved == keep
    edited.undo()
    assert edited.grid == (load_grid(file) if keep else mine)


def test_a_new_comment_is_no_clash_and_is_kept(edited, file):
    file.write_text(TEXT + "# a thought\n")
    save(edited)
    assert file.read_text() == TEXT.replace("  . .", "  . T") + "# a thought\n"


def test_a_file_that_is_half_edited_is_neither_loaded_nor_overwritten(file):
    design = Design.opened(file)
    file.write_text(TEXT.replace("SUM + 2", "SUM +"))
    assert not design.may_overwrite()
    assert "sword.yaml:3" in design.fault and damage(design.grid) == "SUM + 2"
    file.write_text(THEIRS)
    assert design.refresh() and not design.fault


def test_a_deleted_file_counts_as_unsaved_work(file):
    design = Design.opened(file)
    file.unlink()
    design.refresh()
    assert design.unsaved
    save(design)
    assert file.read_text() == TEXT and not design.unsaved


def test_a_picture_survives_a_crash_and_is_copied_beside_the_grid(tmp_path):
    pictures = [tmp_path / folder / "map.png" for folder in ("one", "two")]
    design = Design(edits.blank_grid())
    for picture, colour in zip(pictures, ("red", "blue"), strict=True):
        picture.parent.mkdir()
        Image.new("RGB", (4, 4), colour).save(picture)
        design.edit(edits.set_picture(design.grid, picture))
    design.keep_draft()
    save(Design.recovered(design.draft_file), tmp_path / "grid.yaml")
    assert load_grid(tmp_path / "grid.yaml").picture.read_bytes() == pictures[1].read_bytes()
    design.keep_draft()
    shutil.rmtree(pictures[1].parent)
    assert Design.recovered(design.draft_file).grid.layout == design.grid.layout
