"""How a saved game is hosted. It is kept apart from the save, which can then be shared without its secrets."""

from __future__ import annotations

import secrets
import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from pydantic import BaseModel, Field

from diedrop.files import atomic_write
from diedrop.files.reading import json_or_none
from diedrop.games.permissions import Allowed
from diedrop.games.saves import hosting_file
from diedrop.network.addresses import PORT, default_address, host_and_port, to_listen_on
from diedrop.network.invitation import Invitation, fingerprint
from diedrop.network.messages import Holder


def _new_identity() -> str:
    """A key and its self-signed certificate, in PEM. Guests know it by its fingerprint, so it names no one."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "diedrop")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    certificate = builder.not_valid_before(now).not_valid_after(now + timedelta(days=3650)).sign(key, hashes.SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return (certificate.public_bytes(Encoding.PEM) + private).decode()


class Hosting(BaseModel):
    listen: str = ""  # with none, the default address
    port: int = PORT
    address: str = ""  # that guests connect to, if it is another: a forwarded port's
    allowed: Allowed = Allowed()
    holders: dict[int, Holder] = {}
    secrets: dict[int, str] = {}  # by seat, the onlookers' among them
    identity: str = Field(default_factory=_new_identity)

    @classmethod
    def of(cls, save: Path | None) -> Hosting | None:
        """As this game was last hosted, if it was."""
        return json_or_none(hosting_file(save), cls) if save else None

    def keep(self, save: Path) -> None:
        hosting_file(save).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        atomic_write(hosting_file(save), self.model_dump_json())

    def new_secret(self, seat: int) -> None:
        self.secrets[seat] = secrets.token_hex(16)

    def seat_of(self, secret: str) -> int | None:
        known = list(self.secrets.items())
        return next((seat for seat, each in known if secrets.compare_digest(each.encode(), secret.encode())), None)

    def invitation(self, seat: int) -> Invitation:
        listening = to_listen_on(self.listen)
        if self.address:
            host, port = host_and_port(self.address, self.port)
        else:
            host, port = default_address() if listening.is_unspecified else str(listening), self.port
        certificate = x509.load_pem_x509_certificate(self.identity.encode()).public_bytes(Encoding.DER)
        return Invitation(host, port, fingerprint(certificate), self.secrets[seat])

    def tls(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        with TemporaryDirectory() as folder:  # `ssl` reads a key only from a file
            Path(folder, "identity.pem").write_text(self.identity)
            context.load_cert_chain(Path(folder, "identity.pem"))
        return context
