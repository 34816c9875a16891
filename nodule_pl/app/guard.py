"""Who gets an answer, and what a browser may do with it."""

import re
import secrets
from dataclasses import dataclass, field

from flask import Request

# The port is left open, since an SSH tunnel may start at another.
LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _new_token() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Tokens:
    """`full` opens every queue, and `blind` only the images.

    They travel in each address, since a cookie would also go to the machine's other ports.
    """

    full: str = field(default_factory=_new_token)
    blind: str = field(default_factory=_new_token)

    def admit(self, request: Request) -> bool:
        host = request.headers.get("Host", "")
        return (
            LOOPBACK_HOST.fullmatch(host) is not None
            and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and (_carries(request, self.full) or _carries(request, self.blind))
        )

    def is_blind(self, request: Request) -> bool:
        return not _carries(request, self.full)


def _carries(request: Request, token: str) -> bool:
    return secrets.compare_digest(request.args.get("token", "").encode(), token.encode())
