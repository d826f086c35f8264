"""An invitation: where the host is, the fingerprint of its certificate, and one seat's secret."""

from __future__ import annotations

import hashlib
import re
from typing import NamedTuple

from diedrop.errors import DiedropError
from diedrop.network.addresses import host_and_port, joined

_FORM = re.compile(r"diedrop://([^/]+)/([0-9a-f]{64})/([\w-]+)", re.IGNORECASE | re.ASCII)


class Invitation(NamedTuple):
    host: str
    port: int
    pin: str
    secret: str

    def __str__(self) -> str:
        return f"diedrop://{self.address}/{self.pin}/{self.secret}"

    @property
    def address(self) -> str:
        return joined(self.host, self.port)

    @classmethod
    def parse(cls, pasted: str) -> Invitation:
        """Mail and chat break long lines, and people copy the words around one."""
        found = _FORM.search(pasted)
        if not (found and len(found[3]) >= 32):
            found = _FORM.search("".join(pasted.split()))
        if not found:
            raise DiedropError("that is not a whole invitation; one starts with diedrop:// and has two more slashes")
        return cls(*host_and_port(found[1]), found[2].lower(), found[3])


def fingerprint(certificate: bytes) -> str:
    """Of a certificate in DER."""
    return hashlib.sha256(certificate).hexdigest()
