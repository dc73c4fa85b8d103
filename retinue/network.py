"""Where a server can listen, and where others can reach it."""

import socket
from ipaddress import ip_address

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")  # noqa: S104 - compared with what the operator asks for


def claim(host: str, port: int) -> str:
    """The address that `host` stands for. Raises `OSError` unless its port is free.

    Granian would share a busy port without a word.
    """
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    socket.create_server((str(address[0]), port), family=family).close()
    return str(address[0])


def address_for_others(address: str) -> str | None:
    """What a phone on the same network should open, if it can reach `address` at all."""
    if address not in EVERYWHERE:
        return None if ip_address(address).is_loopback else address
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [
        ip
        for ip in own
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    # Home routers hand out the first two. The rest are more often containers and tunnels.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return next(iter(usable), None)


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
