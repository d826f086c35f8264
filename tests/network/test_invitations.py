"""Addresses and invitations. The adapters are mocked, and no socket is opened."""

import socket

import ifaddr
import pytest

from diedrop.errors import DiedropError
from diedrop.games.saves import hosting_file
from diedrop.network.addresses import default_address, who_can_reach
from diedrop.network.hosting import Hosting
from diedrop.network.invitation import Invitation


@pytest.fixture
def adapters(monkeypatch):
    def have(*addresses):
        found = [ifaddr.Adapter("eth", "Ethernet", [ifaddr.IP(each, 24, "Ethernet")]) for each in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(socket, "socket", None)
    return have


@pytest.mark.parametrize(
    ("addresses", "default"),
    [
        (["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 1), "192.168.1.20"], "192.168.1.20"),
        (["169.254.3.4", "100.101.1.2"], "100.101.1.2"),
        (["203.0.113.7", "169.254.3.4"], "127.0.0.1"),
        ([], "127.0.0.1"),
    ],
)
def test_the_default_address_is_never_a_public_one(adapters, addresses, default):
    adapters(*addresses)
    assert default_address() == default


@pytest.mark.parametrize(
    ("listen", "address", "start"),
    [
        ("0.0.0.0", "", "diedrop://192.168.1.20:7463/"),
        ("::1", "", "diedrop://[::1]:7463/"),
        ("192.168.1.20", "example.org:9000", "diedrop://example.org:9000/"),
        ("192.168.1.20", "203.0.113.7", "diedrop://203.0.113.7:7463/"),
    ],
)
def test_an_invitation_names_an_address_that_guests_can_use(adapters, listen, address, start):
    adapters("192.168.1.20")
    hosting = Hosting(listen=listen, address=address)
    hosting.new_secret(0)
    invitation = hosting.invitation(0)
    text = str(invitation)
    assert (text.startswith(start), text.endswith(hosting.secrets[0]), len(hosting.secrets[0])) == (True, True, 32)
    for pasted in (text, f"Join me: <{text}>. See you", f" {text[:50]}\r\n{text[50:]}\n", f"{text[:-9]}\n{text[-9:]}"):
        assert Invitation.parse(pasted) == invitation
    with pytest.raises(DiedropError, match="not a whole invitation"):
        Invitation.parse(text[:60])


def test_who_can_reach_each_kind_of_address():
    assert "Only this computer" in who_can_reach("localhost")
    assert "same network or VPN" in who_can_reach("100.101.1.2")
    assert "internet" in who_can_reach("0.0.0.0")


def test_a_hosted_game_keeps_its_secrets_out_of_the_save(tmp_path):
    hosting = Hosting()
    hosting.new_secret(1)
    hosting.keep(tmp_path / "game.json")
    assert (Hosting.of(tmp_path / "game.json"), Hosting.of(tmp_path / "other.json")) == (hosting, None)
    assert tmp_path not in hosting_file(tmp_path / "game.json").parents
