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
    usable = [ip for ip in _own_addresses() if ":" not in ip]
    # Home routers hand out the first two. The rest are more often containers and tunnels.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return next(iter(usable), None)


def own_hosts() -> list[str]:
    """This machine's addresses, which a load balancer's health check also sends as `Host`."""
    return ["localhost", *map(as_host, ["127.0.0.1", "::1", *_own_addresses()])]


def home_names() -> list[str]:
    """Names that no stranger's DNS can point at this machine, as DNS rebinding needs.

    Any under .local is allowed, because macOS and Avahi may announce another than the host name.
    """
    name = socket.gethostname().lower()
    return [name, name.partition(".")[0], ".local"]


def _own_addresses() -> list[str]:
    try:
        found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    except OSError:  # A sandbox may hide the adapters.
        return []
    own = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]
    return [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]


def as_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def url(address: str, port: int) -> str:
    return f"http://{as_host(address)}:{port}"
