"""Whole games over loopback, with guests who drop out and hosts that die."""

import json
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from diedrop.cli import run
from diedrop.errors import DiedropError
from diedrop.games import lumen, saves
from diedrop.games.catalogue import GAMES
from diedrop.games.duel import DUEL, Adjust, Allocate, Reinforce, Seat
from diedrop.games.log import Log
from diedrop.games.lumen import moves as lumen_moves
from diedrop.games.referee import Referee, Throw
from diedrop.games.rolls import Rolled
from diedrop.games.seating import HOST, ONLOOKER
from diedrop.games.shooting import moves as shooting_moves
from diedrop.network.bot_guest import play_out
from diedrop.network.host_link import HostLink
from diedrop.network.hosting import Hosting
from diedrop.network.invitation import Invitation
from diedrop.network.messages import Undo
from diedrop.network.updates import moves_of
from tests.games import test_lumen, test_secrets, test_shooting
from tests.games.duel.table import fight
from tests.network.loopback import cut_off, host_plays, until


@contextmanager
def host_command(*arguments, seats):
    command = [sys.executable, "-m", "diedrop", "host", *arguments, "--listen", "127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process, [process.stdout.readline().strip() for _ in range(seats)]
        finally:
            process.kill()


def test_three_guests_end_with_one_log_through_disconnects_and_a_killed_host(net, tmp_path):
    (tmp_path / "frail.yaml").write_text("weapon: shipped:longsword\nhp: 14\n")
    chance = Random(1)

    def harass(guests, done):
        cuts = 0
        while not done():
            time.sleep(chance.uniform(0.05, 0.3))
            if cuts < 12:
                cut_off(chance.choice(guests))
                cuts += 1

    with ThreadPoolExecutor(3) as pool:
        with host_command(*[str(tmp_path / "frail.yaml")] * 3, "--port", "0", "--seed", "2", seats=3) as (_, first):
            guests = [net.join(Invitation.parse(line)) for line in first]
            # The third waits, so that the fight cannot end before the host is killed.
            games = [pool.submit(play_out, guest, "easy", guest.seat) for guest in guests[:2]]
            guests[2].play(2, Allocate(2, 3, 7, 0))
            harass(guests[:2], lambda: guests[2].latest.view.asked and guests[2].latest.view.position >= 3)
        until(lambda: all(guest.trouble for guest in guests))
        assert "cannot be reached" in guests[2].status
        (save,) = saves.list_saves()
        with host_command(str(save.path), "--seed", "3", seats=3) as (process, second):
            assert second == first
            games.append(pool.submit(play_out, guests[2], "easy", 2))
            harass(guests, lambda: all([game.done() and game.result() for game in games]))  # noqa: C419 (any may raise)
            assert (process.wait(30), process.stdout.read()) == (0, "")
    log = Log.load(DUEL, save.path)
    assert log.state.over
    assert [game.result().entries for game in games] == [log.entries] * 3
    assert [game.result().state.fighters for game in games] == [log.state.fighters] * 3


@contextmanager
def story_host(log):
    command = [sys.executable, "-m", "tests.network.story_host", log.rules.name, str(log.path)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, cwd=Path(__file__).parents[2], encoding="utf-8") as process:
        try:
            yield process, process.stdout.readline().split()
        finally:
            process.kill()


# Each story's set-up, when it has been told, and the move that ends it.
STORIES = {
    "shooting": (test_shooting.setup(), lambda state: state.scenes >= 8 and not state.scene, shooting_moves.EndGame()),
    "lumen": (
        lumen.Setup(test_lumen.CARDS, tuple(replace(test_lumen.TAM, name=name) for name in ("Tam", "Ira", "Jo"))),
        lambda state: state.round > 4,
        lumen_moves.EndGame(),
    ),
}


@pytest.mark.parametrize("name", STORIES)
def test_three_guests_end_a_story_with_one_log_through_disconnects_and_a_killed_host(net, name):
    rules, (setup, told, ending), chance = GAMES[name].rules, STORIES[name], Random(3)
    log, answered = Log.begin(rules, setup), Counter()

    def step(host):
        """One move. A guest may be cut off just before or after it is sent, so it may be lost."""
        state = onlooker.latest.view.state
        move = ending if told(state) else test_secrets.PLAYERS[name].move(state, chance)
        thrown = isinstance(move, Rolled)
        senders = rules.seating.waiting_for(state)[:1] if thrown else rules.seating.senders(state, move)
        if chance.random() < 0.15:
            threading.Timer(chance.uniform(0, 0.02), cut_off, [chance.choice(guests)]).start()
        if guest := next((each for each in guests if each.seat in senders), None):
            until(lambda: not guest.trouble and guest.latest.view.position >= onlooker.latest.view.position)
            with suppress(DiedropError):
                if thrown:
                    guest.throw(guest.seat, Throw((105, 148)))
                else:
                    guest.play(guest.seat, move)
                    guest.answered()
                answered[guest.seat] += 1
            position = guest.latest.view.position
        else:
            print(moves_of(rules).dump_json([move]).decode(), file=host.stdin, flush=True)
            position = int(host.stdout.readline())
        until(lambda: onlooker.latest.view.position >= position)

    with story_host(log) as (host, first):
        onlooker, *guests = everyone = [net.join(Invitation.parse(line)) for line in first]
        while onlooker.latest.view.position < 15:
            step(host)
        seen = onlooker.latest.view.entries
    until(lambda: all(each.trouble for each in everyone))
    with story_host(log) as (host, second):
        assert second == first
        until(lambda: not onlooker.trouble)
        while not onlooker.latest.view.state.over:
            step(host)
        until(lambda: all(each.latest.view.state.over for each in guests))
    saved = Log.load(rules, log.path)
    assert told(saved.state_at(saved.position - 1)) and saved.entries[: len(seen)] == seen
    assert [(each.latest.view.entries, each.latest.view.state) for each in everyone] == [
        (saved.entries, saved.state)
    ] * 4
    assert answered.keys() == {0, 1, 2}


def test_everyone_is_sent_the_same_tumble(net):
    host = net.host(fight())
    attacker, defender, onlooker = (net.join(host.invitation(seat)) for seat in (0, 1, ONLOOKER))
    host_plays(host, Allocate(0, 2, 8, 0), Allocate(1, 0, 5, 5))
    flight = attacker.throw(0, Throw((105, 148), (200, 0)))
    assert flight.landing.face[0].tolist() == list(host.referee.log.entries[-1].event.faces)
    for guest in (defender, onlooker):
        seen = until(lambda guest=guest: guest.latest.thrown)
        assert (seen.seat, seen.dice, seen.flight.knocks) == (0, ("d6",) * 8, flight.knocks)
        assert all(map(np.array_equal, seen.flight.at(0.3), flight.at(0.3)))


def test_a_bot_keeps_an_empty_seat_until_its_guest_is_back(net):
    host = net.host(fight())
    other = net.join(host.invitation(1))
    assert other.status == f"Waiting for {other.latest.view.setup.names[0]} (not connected)."
    with pytest.raises(DiedropError, match="not empty"):
        host.give(1, "easy")
    host.give(0, "easy")
    until(lambda: other.latest.view.position == 1)
    back = net.join(host.invitation(0))
    assert (back.latest.room.holders, host.referee.stand_ins) == (("guest", "guest"), {})
    assert back.latest.view.entries == host.referee.log.entries
    host.server.close()
    until(lambda: not any(thread.name == "diedrop bots" for thread in threading.enumerate()))


def test_the_join_command_plays_a_bot_who_stands_in(net, capsys):
    host = net.host(fight({"hp": 5}, {"hp": 5}), bot_after=(0.5, "easy"))
    assert run(["join", str(host.invitation(1)), "--bot", "easy", "--json", "--seed", "1"]) == 0
    result, log = json.loads(capsys.readouterr().out), host.referee.log
    assert (result["winner"], result["log"]) == (log.state.winners[0] + 1, log.lines)


def test_the_hosts_own_screen_makes_every_kind_of_request(net):
    link = HostLink(Referee(log := fight()), Hosting(listen="127.0.0.1", port=0, holders={0: "host", 1: "host"}))
    net.stack.callback(link.close)
    link.play(HOST, Allocate(0, 4, 6, 0), Allocate(1, 0, 5, 5))
    assert len(link.throw(HOST, Throw((105, 148))).landing.kind) == 6
    link.note(HOST, "Well thrown")
    assert link.latest.view.lines[-1] == "Well thrown"
    link.undo(HOST, 2)
    assert link.latest.view.position == 2
    link.redo(HOST)
    assert link.latest.view.position == log.position > 2
    assert not link.strands_guests
    net.join(link.host.invitation(1))
    assert link.strands_guests


def test_a_newcomer_gets_an_invitation_and_an_undone_end_hides_the_splits_again(net):
    host = net.host(fight())
    guest = net.join(host.invitation(1))
    host_plays(host, Allocate(0, 1, 2, 7), Adjust(0, "hp", 0))
    until(lambda: guest.latest.view.state.over)
    assert guest.latest.view.entries[0].event == Allocate(0, 1, 2, 7)
    host.do(HOST, Undo(to=1))
    host_plays(host, Reinforce(Seat.of("shipped:monk")))
    newcomer = net.join(host.invitation(2))
    until(lambda: len(guest.latest.view.state.fighters) == 3)
    assert guest.latest.view.entries[0].event == Allocate(0, 0, 0, 0)
    assert "revealed" in guest.latest.view.lines[1]
    assert newcomer.latest.view.asked == (2,)
