"""The self-signed certificate that HTTPS, and so a browser's camera, needs.

It is kept, since each new one brings the browser's warning back. `cryptography` would make it in fewer
lines, but the pinned python-for-android builds that package without linking it to libpython.
"""

import hashlib
import logging
import secrets
import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path

from asn1crypto import keys, pem, x509
from ecdsa import NIST256p, SigningKey
from ecdsa.util import sigencode_der

from kibitz.web.files import write_private

LIFETIME = timedelta(days=820)
"""Apple's systems refuse a server's certificate that lasts over 825 days."""


def tls_context(path: Path, address: str, now: datetime | None = None) -> ssl.SSLContext:
    """A server's context with the key and certificate at `path`, made anew if missing, damaged or old."""
    now = now or datetime.now(UTC)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    if path.exists():
        try:
            kept = x509.Certificate.load(pem.unarmor(path.read_bytes())[2])
            if kept.not_valid_before <= now < kept.not_valid_after - timedelta(days=1):
                context.load_cert_chain(path)
                return context
        except (OSError, ValueError) as error:
            logging.getLogger(__name__).warning("replacing the unreadable certificate %s: %s", path, error)
    write_private(path, _new_certificate(address, now))
    context.load_cert_chain(path)
    return context


def _new_certificate(address: str, now: datetime) -> bytes:
    """The certificate and then its key, as PEM."""
    key = SigningKey.generate(NIST256p, hashfunc=hashlib.sha256)
    # Firefox refuses two certificates with one issuer and serial number, so each has its own.
    name, algorithm = x509.Name.build({"common_name": "Kibitz"}), {"algorithm": "sha256_ecdsa"}
    start = now.replace(microsecond=0) - timedelta(days=1)  # the phone's clock may be behind
    extensions = {
        "basic_constraints": {"ca": False},
        "key_usage": {"digital_signature"},
        "extended_key_usage": ["server_auth"],
        "subject_alt_name": [x509.GeneralName("ip_address", address)],
    }
    body = x509.TbsCertificate(
        {
            "version": "v3",
            "serial_number": secrets.randbits(127) + 1,
            "signature": algorithm,
            "issuer": name,
            "subject": name,
            "validity": {
                "not_before": x509.Time("utc_time", start),
                "not_after": x509.Time("utc_time", start + LIFETIME),
            },
            "subject_public_key_info": keys.PublicKeyInfo.load(key.verifying_key.to_der()),
            "extensions": [{"extn_id": kind, "extn_value": value} for kind, value in extensions.items()],
        }
    )
    signature = key.sign_deterministic(body.dump(), sigencode=sigencode_der)
    certificate = x509.Certificate(
        {"tbs_certificate": body, "signature_algorithm": algorithm, "signature_value": signature}
    )
    return bytes(pem.armor("CERTIFICATE", certificate.dump()) + key.to_pem())
