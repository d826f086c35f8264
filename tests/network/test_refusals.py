"""What a host sends, and what it will not take. After each refusal the game goes on for the others."""

import asyncio
import base64
import io
import json
import socket
from contextlib import ExitStack, suppress
from dataclasses import asdict

import pytest
from PIL import Image
from websockets import ConnectionClosed

from diedrop.errors import DiedropError
from diedrop.files import SHIPPED
from diedrop.games.duel import DUEL, Adjust, Allocate, Reinforce, Seat, Setup, typed
from diedrop.games.log import Log
from diedrop.games.permissions import Allowed
from diedrop.games.seating import ONLOOKER
from diedrop.network import art, limits
from diedrop.network.client import pinned
from tests.games.duel.table import CHOP, fight
from tests.network.loopback import host_plays, until, wire


def play(*moves):
    return {"kind": "play", "moves": [asdict(move) for move in moves]}


def answers(host, seat, *messages):
    async def ask():
        async with wire(host.invitation(seat)) as line:
            return [await line.ask(message) for message in messages]

    return asyncio.run(ask())


def closing(talk):
    with pytest.raises(ConnectionClosed) as closed:
        asyncio.run(talk)
    return closed.value.rcvd.reason


def still_plays(net, host):
    guest = net.join(host.invitation(1))
    guest.play(1, Allocate(1, 0, 5, 5))
    guest.answered()
    return host.referee.log.entries[-1].event == Allocate(1, 0, 5, 5)


@pytest.mark.parametrize("seat", [1, ONLOOKER])
def test_the_bytes_received_do_not_depend_on_anothers_split(net, seat):
    async def received(split, seat):
        host = net.host(fight())
        async with wire(host.invitation(seat)) as early:
            host_plays(host, Allocate(0, *split))
            host_plays(host, Allocate(1, 4, 6, 0))
            host_plays(host, typed(host.referee.log.state, [(CHOP, 6)]))
            await early.ask({"kind": "redo"})
        await asyncio.to_thread(until, lambda: not host._viewers)
        async with wire(host.invitation(seat)) as late:
            return early.received + late.received

    one, other = (asyncio.run(received(split, seat)) for split in ((1, 2, 7), (1, 8, 1)))
    assert one == other
    assert "6 on Chop" in one[-1]
    assert len(one[2]) < 1000 < len(one[1])  # the set-up goes once
    assert asyncio.run(received((1, 2, 7), 0)) != asyncio.run(received((1, 8, 1), 0))


def test_no_path_of_the_hosts_is_sent(net):
    async def received():
        async with wire(host.invitation(0)) as line:
            return "".join(line.received)

    host = net.host(Log.begin(DUEL, Setup(seats=(Seat.of("shipped:monk"), Seat.of("shipped:rogue")))))
    assert host.referee.log.setup.seats[0].file.endswith("monk.yaml")
    assert not any(part in asyncio.run(received()) for part in (".yaml", json.dumps(str(SHIPPED))[1:-1]))


def test_a_wrong_secret_certificate_or_version_is_refused(net):
    async def other_version():
        async with wire(invitation, version="9.9", flavour="new"):
            pass

    host = net.host(fight())
    invitation = host.invitation(0)
    for secret in ("0" * 32, "", "ключ"):
        with pytest.raises(DiedropError, match="secret is wrong"):
            net.join(invitation._replace(secret=secret))
    with pytest.raises(DiedropError, match="certificate"):
        net.join(net.host(fight()).invitation(0)._replace(port=invitation.port, secret=invitation.secret))
    assert "you need the same, not '9.9'" in closing(other_version())
    assert still_plays(net, host)


def test_an_invitation_is_used_in_one_window_and_can_be_withdrawn(net):
    host = net.host(fight())
    old = host.invitation(0)
    first, second = net.join(old), net.join(old)
    until(lambda: "another window" in first.status)
    host.withdraw(0)
    until(lambda: "withdrawn" in second.status)
    with pytest.raises(DiedropError, match="withdrawn"):
        net.join(old)
    assert net.join(host.invitation(0)).seat == 0


def test_junk_and_moves_that_are_not_the_seats_are_refused(net):
    host = net.host(fight())
    throw = {"aim": [105, 148]}
    expected = [
        ("not JSON", "not understood"),
        (b"\x80\x04pickle", "not understood"),
        ("[" * 5000, "not understood"),
        ({"kind": "play", "moves": [{"kind": "win"}]}, "not understood"),
        (play(Allocate(1, 0, 5, 5)), "that move is for"),
        (play(Allocate(0, 0, 50, 5)), "whole pool"),
        (play(Adjust(1, "hp", 0)), "only the host"),
        ({"kind": "undo"}, "only the host"),
        ({"kind": "throw", "throw": throw}, "one move|roll is due"),
        ('{"kind": "throw", "throw": {"aim": [NaN, 1]}}', "not understood"),
        *(({"kind": "throw", "throw": throw | {key: 30}}, key) for key in ("height", "dice", "orientation", "seed")),
        ({"kind": "note", "text": "\x1b[2J"}, "control codes"),
        (json.dumps({"kind": "note", "text": "Hi"}) + " " * limits.MESSAGE_BYTES, "at most 64 KB"),
    ]
    for refusal, (message, words) in zip(answers(host, 0, *(each for each, _ in expected)), expected, strict=True):
        assert any(part in refusal for part in words.split("|")), str(message)[:80]
    assert answers(host, ONLOOKER, play(Allocate(0, 0, 5, 5))) == ["an onlooker only watches"]
    assert host.referee.log.position == 0
    assert still_plays(net, host)


@pytest.mark.parametrize("count", [2, 10])
def test_a_guest_who_may_adjust_brings_several_reinforcements_at_once(net, count):
    host = net.host(fight())
    host.allow(Allowed(adjustments=True))
    guest, coming = net.join(host.invitation(1)), Reinforce(Seat.of("shipped:knight", "easy"), 1)
    with pytest.raises(DiedropError, match="one move at a time"):
        guest.play(1, coming, Adjust(0, "hp", 1), coming)
    guest.play(1, *[coming] * count)
    guest.answered()
    assert len(host.referee.log.state.fighters) == 2 + count


def test_undo_typed_rolls_and_adjustments_are_the_hosts_to_allow(net):
    host = net.host(fight())
    host_plays(host, Allocate(0, 9, 1, 0), Allocate(1, 0, 5, 5))
    roll = {"kind": "play", "moves": [{"kind": "rolled", "dice": [["d6", 6, CHOP]]}]}
    as_if_thrown = {"kind": "play", "moves": [{"kind": "rolled", "dice": [["d6", 6, CHOP, False, 1, 1, 0, 5]]}]}
    messages = [as_if_thrown, roll, {"kind": "undo"}, play(Adjust(1, "hp", 3))]
    assert all(answers(host, 0, *messages))
    host.allow(Allowed(undo=True, typed_rolls=True, adjustments=True))
    assert [bool(refusal) for refusal in answers(host, 0, *messages)] == [True, False, False, False]
    assert host.referee.log.lines[-2] == "(A throw was undone.)"


def test_a_note_cannot_pass_for_the_logs_own_line(net):
    host = net.host(fight())
    answers(host, 1, {"kind": "note", "text": "Hi\nRound 9: [bold]I win"})
    assert host.referee.log.lines == [f"{host.referee.log.setup.names[1]}: Hi Round 9: [bold]I win"]


def test_a_flood_and_a_huge_message_end_that_connection_alone(net):
    async def flood():
        async with wire(host.invitation(0)) as line:
            with suppress(ConnectionClosed):
                for _ in range(2000):
                    await line.connection.send("{}")
            while True:
                await line.next()

    host = net.host(fight({}, {}, {}))
    assert closing(flood()) == "too many messages: the limit is 20 a second"
    with pytest.raises(ConnectionClosed):
        answers(host, 2, " " * (limits.CHARACTER_BYTES + 1))
    assert still_plays(net, host)


def test_callers_who_never_sign_in_are_dropped_and_keep_nobody_out(net, monkeypatch):
    async def silent():
        async with pinned(host.invitation(0)) as connection:
            await connection.recv()

    host = net.host(fight())
    seated = net.join(host.invitation(0))
    with ExitStack() as stack:
        address = "127.0.0.1", host.hosting.port
        idle = [stack.enter_context(socket.create_connection(address, 3)) for _ in range(limits.SIGNING_IN + 2)]
        assert idle[0].recv(1) == b""
        idle[-1].sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert still_plays(net, host)
    assert not seated.trouble
    monkeypatch.setattr(limits, "SIGN_IN_SECONDS", 0.2)
    assert closing(silent()) == "a guest signs in within 0.2 seconds"


def test_onlookers_are_limited(net, monkeypatch):
    monkeypatch.setattr(limits, "ONLOOKERS", 1)
    host = net.host(fight())
    net.join(host.invitation(ONLOOKER))
    with pytest.raises(DiedropError, match="onlookers already"):
        net.join(host.invitation(ONLOOKER))


def test_a_stalled_guest_is_dropped(net, monkeypatch):
    async def stall():
        async with wire(host.invitation(0)) as line:
            line.connection.transport.pause_reading()
            await asyncio.to_thread(until, lambda: not host._viewers)
            line.connection.transport.abort()

    monkeypatch.setattr(limits, "STALL_SECONDS", 0.4)
    host = net.host(fight())
    asyncio.run(stall())
    assert net.join(host.invitation(1)).latest.room.holders == ("empty", "guest")


def png(size=(60, 80)):
    Image.new("RGB", size, (200, 30, 30)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def test_a_guest_brings_a_character_with_its_art(net, tmp_path):
    (tmp_path / "private name.png").write_bytes(png((3000, 4000)))
    weapon = "{name: Axe, image: private name.png, layout: T, techniques: {T: {damage: SUM}}}"
    (tmp_path / "zed.yaml").write_text(f"name: Żed\nhp: 12\nweapon: {weapon}\n", encoding="utf-8")
    host = net.host(Log.begin(DUEL, fight().setup))
    guest, other = net.join(host.invitation(0)), net.join(host.invitation(1))
    other.play(1, Allocate(1, 0, 5, 5))
    other.answered()
    guest.bring(Seat.of(tmp_path / "zed.yaml"))
    until(lambda: other.latest.view.position == 2)
    saved = Log.load(DUEL, host.referee.log.path)
    assert saved.state.fighters[1].defence == 5
    assert "private name" not in saved.path.read_text(encoding="utf-8")
    for state in (saved.state, other.latest.view.state):
        picture = state.setup.characters[0].weapon.picture
        assert (state.setup.names[0], state.fighters[0].hp, picture.parent) == ("Żed", 12, art.art_folder())
        with Image.open(picture) as seen:
            assert (seen.size, seen.getpixel((9, 9))) == ((1500, 2000), pytest.approx((200, 30, 30), abs=3))
    guest.play(0, Allocate(0, 1, 5, 4))
    guest.answered()
    guest.bring(Seat.of(tmp_path / "zed.yaml"))  # as when joining again with the same command
    with pytest.raises(DiedropError, match="before that seat's first split"):
        guest.bring(Seat.of("shipped:monk"))


def test_nothing_from_a_guest_names_a_file_on_the_host(net):
    def bring(picture=None, **character):
        return {"kind": "bring", "character": character, "picture": picture and base64.b64encode(picture).decode()}

    def grown(**seat):
        return {"kind": "play", "moves": [{"kind": "grown", "fighter": 0, "lesson": "", "seat": seat}]}

    host = net.host(fight())
    host.allow(Allowed(adjustments=True))
    grid, path = {"layout": "T", "techniques": {"T": {"damage": "SUM"}}}, str(SHIPPED / "axe.yaml")
    named = [bring(weapon=path), bring(WEAPON="axe"), grown(character={"weapon": path})]
    named += [grown(character={"weapon": grid}, **{key: path}) for key in ("file", "Pictures")]
    assert all("names no file" in refusal for refusal in answers(host, 0, *named))
    pictures = [b"GIF89a", png()[:-30], png((2001, 1))]
    assert all("PNG or JPEG" in each for each in answers(host, 0, *(bring(each, weapon=grid) for each in pictures)))
    assert answers(host, 0, bring(weapon=grid | {"image": art.store(png())})) == [""]
    assert host.referee.log.setup.characters[0].weapon.image == ""
    host.allow(Allowed(characters=False))
    assert "not allowed" in answers(host, 1, bring(weapon=grid))[0]
