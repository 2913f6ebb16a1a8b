"""Taking a request's client and scheme from the proxy that forwarded it."""

import logging
import re
from collections.abc import Sequence
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_FORWARDING = {b"x-forwarded-for", b"x-forwarded-proto"}
# Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")

_log = logging.getLogger(__name__)


class ProxyHeaders:
    """Believes `X-Forwarded-For` and `X-Forwarded-Proto`, but only from a trusted peer."""

    def __init__(self, app: ASGIApp, trusted: Sequence[str]) -> None:
        self._app = app
        self._trusted = list(map(ip_network, trusted))
        self._has_warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("client") and any(name in _FORWARDING for name, _ in scope["headers"]):
            peer = scope["client"][0]
            if self._trusts(peer):
                self._believe(scope)
            elif not self._has_warned:
                self._has_warned = True
                _log.warning(
                    "Ignoring the X-Forwarded headers of %s. If it is your proxy, add it to"
                    " --trusted-proxies, or all its players share one rate limit",
                    peer,
                )
        await self._app(scope, receive, send)

    def _believe(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        # Each proxy appends its own peer. Whatever stands before the first stranger is their word.
        for hop in reversed(_listed(headers, "x-forwarded-for")):
            found = _WITH_PORT.fullmatch(hop)
            host = (found[1] or found[2] or hop) if found else hop
            scope["client"] = (host, 0)
            if not self._trusts(host):
                break
        schemes = _listed(headers, "x-forwarded-proto")
        if scope["type"] == "http" and schemes and schemes[0] in ("http", "https"):
            scope["scheme"] = schemes[0]

    def _trusts(self, host: str) -> bool:
        try:
            address = ip_address(host)
        except ValueError:
            return False
        # A dual-stack listener sees 127.0.0.1 as ::ffff:127.0.0.1.
        unmapped = (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
        return any(address in network or unmapped in network for network in self._trusted)


def _listed(headers: Headers, name: str) -> list[str]:
    return ",".join(headers.getlist(name)).lower().replace(",", " ").split()
