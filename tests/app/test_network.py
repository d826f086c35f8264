"""A window as host and as guest, with the other end on 127.0.0.1."""

from contextlib import ExitStack
from random import Random

import ifaddr
import pygame
import pytest

from diedrop.games import lumen, shooting
from diedrop.games.duel import DUEL, Adjust, Allocate, Seat
from diedrop.games.log import Log
from diedrop.games.referee import Throw
from diedrop.games.shooting.moves import Frame, Trigger
from diedrop.network.invitation import Invitation
from diedrop.network.messages import ThrowDice
from tests.games import test_secrets
from tests.games.duel.table import fight
from tests.network.loopback import Loopback, host_plays, until


@pytest.fixture
def net(driver, monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)  # so that the app offers 127.0.0.1 alone
    with ExitStack() as stack:
        yield Loopback(stack)
        while driver.app.screens:
            link = getattr(driver.screen, "link", None)
            driver.app.pop()
            if link:
                (link._server if link.hosts else link._client)._thread.join()


def sees(driver, words):
    def shown():
        driver.frame(seconds=0.2)
        return words in driver.text

    until(shown, 10)


def joined(driver, host, seat, own=None):
    driver.open("friends", host.invitation(seat), own)
    sees(driver, "You play")
    return driver.screen


def test_a_host_invites_watches_a_guests_throw_and_gives_their_seat_to_a_bot(driver, net, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    log = Log.begin(DUEL, fight({"name": "Ada"}, {"name": "Bo"}).setup)
    screen = driver.open("saved duel", log.path)
    driver.click("Host…")
    assert "Only this computer can reach it" in driver.text
    driver.fill("Port", "0")
    driver.click("Start hosting")
    driver.click("Copy invitation for Bo")
    guest = net.join(Invitation.parse(*copied))
    sees(driver, "Connected")
    driver.click("Done")
    driver.click("All-out")
    guest.play(1, Allocate(1, 3, 5, 2))
    sees(driver, "Bo splits")
    driver.click("Lock in")
    sees(driver, "Waiting for Bo.")
    assert screen.referee.log.entries[-1].event == Allocate(0, 0, 10, 0)  # Bo's move left the form as it was
    assert screen.state.fighters[1].defence == 0
    until(lambda: guest.latest.view.asked)
    flight = guest.throw(1, Throw((105, 148)))
    sees(driver, "5 dice in the air")
    assert screen.tray._throw.flight.landing.x.tolist() == flight.landing.x.tolist()
    sees(driver, "Bo attacks Ada with 5 dice")
    driver.settle(2)
    driver.click("Reinforce…")
    driver.click("Bring them in")
    until(lambda: guest.latest.view.state.arriving)
    driver.key("escape")
    assert "Stop hosting?" in driver.text
    driver.click("Cancel")
    guest.close(wait=True)
    driver.click("Hosting…")
    sees(driver, "Waiting for a guest")
    driver.choose("Waiting for a guest", "Easy bot")
    assert list(screen.referee.stand_ins) == [1]
    driver.click("Stop hosting")
    assert (screen.link, screen.referee.stand_ins) == (None, {})


def test_a_guest_throws_outlives_the_host_and_grows_their_own_character(driver, net, tmp_path):
    (tmp_path / "zed.yaml").write_text("name: Zed\nweapon: shipped:longsword\n")
    host = net.host(Log.begin(DUEL, fight({"name": "Ada"}, {}).setup))
    screen = joined(driver, host, 1, Seat.of(tmp_path / "zed.yaml"))
    assert not {"Undo", "Adjust…", "Host…"} & set(driver.labels)
    driver.click("Lock in")
    sees(driver, "Zed splits")
    host_plays(host, Allocate(0, 0, 10, 0))
    sees(driver, "Zed, attack Ada")
    assert "Type a real roll" not in driver.labels
    host.server.close()
    sees(driver, "Trying again")
    driver.wait(1)
    driver.key("space")
    sees(driver, "Not connected")
    host = net.host(Log.load(DUEL, host.referee.log.path), host.hosting)
    until(lambda: not screen.link.trouble)
    driver.wait(1)
    driver.key("space")
    sees(driver, "Zed attacks Ada with 6 dice")
    host_plays(host, Adjust(0, "hp", 0))
    sees(driver, "Victory")
    assert screen.log.lines == host.referee.log.lines
    assert screen.ending.seats[1].file == str(tmp_path / "zed.yaml")
    screen.ending._grown(1, screen.ending.seats[1], "learns")
    sees(driver, "Zed learns.")
    assert "Grow Zed" not in driver.labels


def test_a_guest_is_offered_only_their_own_part_of_a_scene(driver, net):
    setup = test_secrets.PLAYERS["shooting"].setup(Random(1))
    host, (first, second, *_) = net.host(Log(shooting.RULES, setup)), setup.suits
    screen = joined(driver, host, 1)
    assert "Begin the scene" not in driver.labels
    host_plays(host, Frame("The docks", (second,)))
    sees(driver, "Who triggers it")
    driver.click("Tough")
    sees(driver, "Be Tough")
    assert (host.referee.log.entries[-1].event, screen.tray.asking) == (Trigger(second, "Tough", second), False)
    host.do(setup.players.index(first), ThrowDice(throw=Throw((105, 148))))
    until(lambda: driver.frame() or screen.tray.rolling)
    until(lambda: driver.frame(seconds=0.2) or screen.log.lines == host.referee.log.lines)


def test_a_guest_lays_cards_and_throws_for_their_own_trooper(driver, net):
    setup = test_secrets.PLAYERS["lumen"].setup(Random(1))
    host = net.host(Log(lumen.RULES, setup))
    screen = joined(driver, host, 1)
    screen.play(lumen.moves.Lay(setup.characters[0].name, ("Movement",)))
    sees(driver, "throw 1 die")
    driver.key("space")
    sees(driver, "Take these results")
    assert screen.state == host.referee.log.state
