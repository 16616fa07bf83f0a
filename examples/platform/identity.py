"""The shop's own keys and tokens. Run `python identity.py FOLDER` once, to make the keys."""

import sys
import time
from pathlib import Path

import jwt
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

PROVIDERS = """\
[[provider]]
issuer = "https://shop.example"
audience = "kozyr"
tenant = "shop"
public_keys = ["public.pem"]
algorithms = ["EdDSA"]
role_claim = "kind"
roles = { backend = "backend" }
"""


def make_keys(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = Ed25519PrivateKey.generate()
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    public = key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
    (folder / "private.pem").touch(mode=0o600)
    (folder / "private.pem").write_bytes(private)
    (folder / "public.pem").write_bytes(public)
    (folder / "providers.toml").write_text(PROVIDERS)


def token(folder: Path, subject: str, kind: str = "customer") -> str:
    claims = {"iss": "https://shop.example", "aud": "kozyr", "sub": subject, "kind": kind}
    key = (folder / "private.pem").read_bytes()
    return jwt.encode(claims | {"exp": int(time.time()) + 600}, key, "EdDSA")


if __name__ == "__main__":
    make_keys(Path(sys.argv[1]))
