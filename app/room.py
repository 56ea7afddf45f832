"""Where others on this computer's network can reach the dashboard."""

import socket
from dataclasses import dataclass, field
from urllib.parse import urlparse

import psutil

VIRTUAL = ("docker", "br-", "virbr", "vboxnet", "vmnet", "vethernet", "utun", "tun", "wg", "tailscale")


def room_addresses() -> list[str]:
    """This computer's addresses on the networks that it is connected to, with those of VPNs and containers last."""
    up = [name for name, about in psutil.net_if_stats().items() if about.isup]
    entries = psutil.net_if_addrs()
    found = (
        entry
        for name in sorted(up, key=lambda name: name.lower().startswith(VIRTUAL))
        for entry in entries.get(name, [])
    )
    return [entry.address for entry in found if entry.family == socket.AF_INET and not entry.address.startswith("127.")]


@dataclass
class Room:
    """`addresses` is empty unless the server was opened to a workshop."""

    addresses: list[str] = field(default_factory=list)

    def address(self, own: str) -> str | None:
        """The one to share, for a visitor who came by `own`. What has worked for them is the best there is."""
        if urlparse(own).hostname not in ("localhost", "127.0.0.1"):
            return own
        return next(iter(self.addresses), None)


ROOM = Room()
