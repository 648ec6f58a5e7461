"""Codes that are read from a projector, and typed on a phone."""

import secrets
from unicodedata import normalize

ALPHABET = "ACDEFHJKMNPQRTUWXY23456789"  # without those that look alike
CLASS_CODE, PERSONAL_CODE = 6, 8  # their lengths
_MISREAD = str.maketrans("BGSVZ", "865U2")


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def as_stored(typed: str) -> str:
    """Whatever its letter case, spaces and dashes."""
    return "".join(filter(str.isalnum, normalize("NFKC", typed).upper())).translate(_MISREAD)


def as_shown(code: str) -> str:
    return f"{code[: len(code) // 2]}-{code[len(code) // 2 :]}"


def is_same(given: str, secret: str) -> bool:
    """In a time that tells nothing about the secret."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
