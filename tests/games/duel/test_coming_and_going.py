"""Large fights: fleeing, reinforcements, what allies see, and the fight as a story."""

import pytest

from diedrop import DiedropError
from diedrop.games.duel import DUEL, Adjust, Allocate, Fire, Flee, Reinforce, Seat, Setup
from diedrop.games.log import Log
from diedrop.games.referee import Referee
from diedrop.games.rolls import Rolled
from diedrop.games.seating import HOST, ONLOOKER
from diedrop.games.stories import save_named, story_of
from tests.games.random_play import markdown


def begun(*seats):
    return Log.begin(DUEL, Setup(seats=[Seat.of(*seat.split()[:2], int(seat[-1])) for seat in seats]))


def test_one_who_flees_is_out_alive_and_the_last_to_stay_wins():
    log = begun("soldier person 0", "rogue person 0", "mage person 0")
    log.play(Flee(0))
    assert log.state.waiting == (1, 2)
    log.play(Allocate(1, 1, 0, 12))
    log.play(Allocate(2, 0, 0, 10))
    assert (log.state.round, log.state.fighters[0].fled_with, log.state.enemies(1)) == (2, 30, [2])
    with pytest.raises(DiedropError, match="has fled"):
        log.play(Allocate(0, 0, 10, 0))
    log.play(Flee(2))
    assert log.lines[-2:] == ["Mage flees, with 32 hp left.", "Rogue wins in round 2."]


def test_a_player_flees_only_in_place_of_their_own_split():
    referee = Referee(begun("soldier person 0", "rogue person 0", "mage easy 0"))
    referee.play(0, Allocate(0, 0, 10, 0))
    for seat, move in ((0, Flee(0)), (0, Flee(1)), (1, Flee(2)), (1, Reinforce(Seat.of("monk"), 1))):
        with pytest.raises(DiedropError):
            referee.play(seat, move)
    referee.play(HOST, Flee(2))
    referee.play(1, Flee(1))
    assert referee.log.state.winners == [0]


def test_a_reinforcement_waits_for_the_next_round_and_is_saved():
    log = begun("soldier person 0", "goblin person 0")
    log.play(Allocate(0, 1, 9, 0))
    log.play(Allocate(1, 0, 0, 5))
    log.play(Reinforce(Seat.of("goblin", "easy"), ally=1))
    assert len(log.state.fighters) == 2
    log.play(Rolled(()))
    log.play(Fire())
    assert (log.state.waiting, log.state.enemies(0), log.state.enemies(2)) == ((0, 1, 2), [1, 2], [0])
    assert "Goblin 3 joins the fight, beside Goblin 2." in log.lines
    assert Log.load(DUEL, log.path).state == log.state


def test_a_fight_holds_twelve():
    log = begun(*["goblin person 0"] * 11)
    log.play(Reinforce(Seat.of("mage")))
    assert log.state.waiting == tuple(range(12))
    with pytest.raises(DiedropError, match="at most 12"):
        log.play(Reinforce(Seat.of("mage")))


@pytest.mark.parametrize(("enemy", "seen"), [("easy", 7), ("person", 0)])
def test_allies_see_each_others_splits_only_against_bots(enemy, seen):
    log = begun("soldier person 1", "rogue person 1", f"mage {enemy} 0")
    log.play(Allocate(0, 0, 7, 3))
    log.play(Allocate(2, 0, 6, 4))
    for seat, expected in ((HOST, seen), (1, seen), (ONLOOKER, 0)):
        assert [each.offence for each in Referee(log).view(seat).state.fighters] == [expected, 0, 0]
    assert Referee(log).view(2).state.fighters[0].offence == 0


def test_a_fight_is_told_as_a_story_with_no_secret_before_its_end(tmp_path):
    (tmp_path / "a.yaml").write_text("name: '*Ada*'\nweapon: axe")
    log = Log.begin(DUEL, Setup(seats=(Seat.of(tmp_path / "a.yaml"), Seat.of("rogue"))))
    log.play(Allocate(0, 1, 7, 2))
    log.note("They circle.")
    assert "7 offence" not in markdown(log)
    log.play(Adjust(1, "hp", 0))
    story = story_of(save_named("duel"))
    assert story.startswith("# \\*Ada\\* v Rogue\n")
    assert "in secret. It was 1 initiative, 7 offence and 2 defence.\n\nThey circle.\n\n- Adjusted" in story
    assert str(tmp_path) not in story
