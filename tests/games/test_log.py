"""The log, on a game small enough to check by eye: roll one die at a time until the total reaches a goal."""

import json
import os
from dataclasses import FrozenInstanceError, dataclass, replace
from typing import Annotated, Literal

import pytest
from pydantic import Field, TypeAdapter

from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.games import saves
from diedrop.games.log import Log
from diedrop.games.rolls import Roll, Rolled, landed_dice, landing_of
from diedrop.games.rules import Rules
from diedrop.games.tagged import Tagged

ROLL = Roll("Ada", "the race", ("d6",))


@dataclass(frozen=True)
class Race:
    goal: int
    title: str = "Cięcie Удар 突き"


def apply(left, event):
    if left <= 0:
        raise DiedropError("the race is over")
    ROLL.check(event)
    return left - event.faces[0]


RACE = Rules(
    name="race",
    setup_type=Race,
    event_type=Rolled,
    start=lambda race: race.goal,
    apply=apply,
    tell=lambda before, event, after: [f"{before} to {after}"],
    title=lambda race: race.title,
    status=lambda left: f"{left} to go",
    over=lambda left: left <= 0,
)


def raced(*faces, goal=20):
    log = Log.begin(RACE, Race(goal))
    for face in faces:
        log.play(ROLL.typed([face]))
    return log


def test_every_event_is_on_disk_when_play_returns():
    log = raced(3)
    log.note("  a good start\n")
    log.play(Rolled(*landed_dice(Landing.placed([(10.5, 20.25, 4, 1.5)]))))
    loaded = Log.load(RACE, log.path)
    assert (loaded.state, loaded.lines) == (13, ["20 to 17", "a good start", "17 to 13"])
    assert loaded.entries == log.entries
    assert [loaded.state_at(position) for position in range(4)] == [20, 17, 17, 13]


def test_undo_and_redo_survive_loading():
    log = raced(1, 2, 3)
    log.undo(2)
    loaded = Log.load(RACE, log.path)
    assert (loaded.state, loaded.can_redo) == (19, True)
    loaded.redo(5)
    assert (loaded.state, loaded.lines) == (14, ["20 to 19", "19 to 17", "17 to 14"])


def test_throwing_again_is_marked_and_the_mark_cannot_be_undone_away():
    log = raced(1)
    log.undo()
    log.play(ROLL.typed([6]))
    assert log.lines == ["(Thrown again after an undo.)", "20 to 14"]
    log.undo()
    log.note("nothing happened")
    assert Log.load(RACE, log.path).lines == ["(2 throws were undone.)", "nothing happened"]


@pytest.mark.parametrize(("faces", "cause"), [([7], "no face 7"), ([1, 2], "throws 1 die for the race, not 2")])
def test_an_impossible_typed_roll_is_refused(faces, cause):
    with pytest.raises(DiedropError, match=cause):
        ROLL.typed(faces)


def test_an_illegal_event_keeps_the_game_and_its_redo():
    log = raced(1, 2)
    log.undo()
    with pytest.raises(DiedropError):
        log.play(Rolled(()))
    assert (log.state, log.can_redo) == (19, True)


def test_old_words_are_not_rewritten_by_new_rules():
    reworded = replace(RACE, tell=lambda *_: ["new words"])
    assert Log.load(reworded, raced(2).path).lines == ["20 to 18"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace('"version":1', '"version":2'), "newer diedrop"),
        (lambda text: text[:-30], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: "[1]", "not a diedrop saved game"),
        (lambda text: text.replace('["d6",2', '["d6",9'), "entry 2: a d6 has no face 9"),
        (lambda text: text.replace('"position":2', '"position":3'), "entries are missing"),
        (lambda text: text.replace('"goal":20', '"goal":"far"'), "set-up: goal"),
        (lambda text: text.replace('"game":"race"', '"game":"chess"'), "a game of chess"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(spoil, cause):
    path = raced(1, 2).path
    path.write_text(spoil(path.read_text("utf-8")), "utf-8")
    content = path.read_bytes()
    with pytest.raises(DiedropError, match=cause):
        Log.load(RACE, path)
    assert path.read_bytes() == content


def test_saves_are_listed_latest_first_with_the_unreadable_ones():
    old, new = raced(6, goal=5), raced(*[1] * 200, goal=500)
    broken = saves.saves_folder() / "broken.json"
    broken.write_bytes(b"\xff\x00")
    os.utime(old.path, (1e9, 1e9))
    os.utime(broken, (1e8, 1e8))
    listed = saves.list_saves("race")
    assert [(save.path, save.status, save.over) for save in listed[:2]] == [
        (new.path, "300 to go", False),
        (old.path, "-1 to go", True),
    ]
    assert listed[0].title == "Cięcie Удар 突き"
    assert "damaged" in listed[2].fault
    assert [save.path for save in saves.list_saves("chess")] == [broken]
    assert len(json.loads(new.path.read_bytes())["entries"]) == 200


def test_a_failed_save_is_reported_and_loses_nothing(monkeypatch):
    log = raced(1)

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        log.play(ROLL.typed([2]))
    assert "No space left" in log.save_fault
    assert (log.state, Log.load(RACE, log.path).state) == (17, 19)
    log.play(ROLL.typed([3]))
    assert (log.save_fault, Log.load(RACE, log.path).state) == ("", 14)


def test_two_windows_on_one_save_both_keep_their_game():
    first = raced(1)
    second = Log.load(RACE, first.path)
    first.play(ROLL.typed([2]))
    second.play(ROLL.typed([5]))
    assert [Log.load(RACE, log.path).state for log in (first, second)] == [17, 14]


def test_logged_dice_go_back_where_they_lay():
    landing = Landing.placed([(10, 20, 3, 0.5), (50, 60, 1), (90, 99, 6)]).keeping([[True, False, True]])
    (dice,) = landed_dice(landing)
    again = landing_of(dice, dice[1:])
    assert again.face.tolist() == [[3, 6], [6, 0]]
    assert (again.x[0].tolist(), again.y[1, 0], again.angle[0, 0]) == ([10, 90], 99, 0.5)


def test_a_tagged_event_is_the_same_as_one_that_is_written_out():
    @dataclass(frozen=True)
    class Plain:
        laps: int
        kind: Literal["rest"] = "rest"

    class Short(Tagged, kind="rest"):
        laps: int

    for rest in (Plain, Short):
        events = TypeAdapter(Annotated[rest | Rolled, Field(discriminator="kind")])
        assert events.dump_json(rest(2)) == b'{"laps":2,"kind":"rest"}'
        assert events.validate_json('{"kind":"rest","laps":2}') == rest(2)
        with pytest.raises(FrozenInstanceError):
            rest(2).laps = 3
