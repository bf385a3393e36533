"""Everything that is derived from the host's secret."""

import hashlib
import hmac
import os
from statistics import NormalDist

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

NONCE_BYTES = 12
# Padded to a multiple of this, a row's length says nothing about the score or slip in it.
BLOCK_BYTES = 576


class Vault:
    def __init__(self, secret: str) -> None:
        # Stretched, because a host may have chosen the secret by hand.
        keys = hashlib.scrypt(secret.encode(), salt=b"gradecut", n=2**14, r=8, p=1, dklen=64)
        self._cipher = AESGCM(keys[:32])
        self._keyed = hmac.new(keys[32:], digestmod="sha256")

    def digest(self, purpose: str, *parts: object) -> bytes:
        """An HMAC of the parts. Digests for different purposes are unrelated."""
        digest = self._keyed.copy()  # `hmac.digest` would give up the GIL, and wait to get it back
        digest.update("\0".join(map(str, (purpose, *parts))).encode())
        return digest.digest()[:16]

    def noise(self, row_key: bytes, *purpose: object) -> float:
        """Standard normal noise, fixed for a row and purpose so that it can't be averaged away."""
        bits = int.from_bytes(self.digest("noise", row_key.hex(), *purpose)[:6])
        return NormalDist().inv_cdf((bits + 0.5) / 2**48)

    def seal(self, json: bytes, place: bytes) -> bytes:
        """Encrypts a JSON value so that it opens only in the place where it was put."""
        nonce = os.urandom(NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, json + b" " * (-len(json) % BLOCK_BYTES), place)

    def unseal(self, sealed: bytes, place: bytes) -> bytes:
        return self._cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], place)
