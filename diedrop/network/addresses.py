"""This computer's own addresses, and who can reach each. They are listed, never found by sending anything."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from diedrop.errors import DiedropError
from diedrop.files import shown

LOOPBACK, PORT = "127.0.0.1", 7463
# Homes use the first; VPNs and virtual machines tend to use the others.
_PRIVATE = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12")]


def own_addresses() -> dict[str, str]:
    """Each with its adapter's name. The first is the default, which is never a public one."""
    found = {each.ip: adapter.nice_name for adapter in ifaddr.get_adapters() for each in adapter.ips}
    named = {ip: name for ip, name in found.items() if isinstance(ip, str)}  # those of IPv6 are tuples
    usable = [ip for ip in named if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    private = {ip: named[ip] for network in _PRIVATE for ip in usable if ip_address(ip) in network}
    return private | {LOOPBACK: "This computer"} | {ip: named[ip] for ip in usable}


def default_address() -> str:
    return next(iter(own_addresses()))


def to_listen_on(address: str) -> IPv4Address | IPv6Address:
    try:
        return ip_address(LOOPBACK if address.lower() == "localhost" else address.strip(" []"))
    except ValueError:
        known = ", ".join(own_addresses())
        raise DiedropError(f"{shown(address)} is not an address to listen on; this computer has {known}") from None


def who_can_reach(address: str) -> str:
    ip = to_listen_on(address)
    if ip.is_loopback:
        return "Only this computer can reach it."
    if ip.is_unspecified:
        return "Any computer on any network that this one is on can reach it, which may include the internet."
    if ip.is_global:
        return f"{ip} is a public address: anyone on the internet may be able to reach it."
    return f"Computers on the same network or VPN as {ip} can reach it; the internet only if you forward the port."


def host_and_port(address: str, port: int | None = None) -> tuple[str, int]:
    """From `name`, `name:7463` or `[::1]:7463`."""
    try:
        parts = urlsplit(f"//{address.strip()}")
        port = parts.port or port
        if parts.hostname and port and parts.netloc == address.strip() and not set(" @") & set(parts.netloc):
            return parts.hostname, port
    except ValueError:
        pass
    raise DiedropError(f"{shown(address)} is not an address; write one such as 203.0.113.7 or example.org:{PORT}")


def joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
