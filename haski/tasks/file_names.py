"""What a file's name says about it."""

import re
import unicodedata

_PROGRAM = re.compile(r"\.(rob|hs|txt)$", re.I)
_ENDINGS = re.compile(r"(\.(rob|hs|txt|docx?|odt|pages|rtf|pdf|png|jpe?g|zip)){1,4}$", re.I)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_NEVER_WORK = re.compile(r"\.(csv|tsv|xlsx?|ods|json|toml|md|map)$", re.I)


def is_program(name: str) -> bool:
    return bool(_PROGRAM.search(name))


def may_be_work(name: str) -> bool:
    """A Word file may be an attempt at a program; a map or a spreadsheet is not."""
    return not _NEVER_WORK.search(name)


def stem(name: str) -> str:
    return _ENDINGS.sub("", name) or name


def folded(name: str) -> str:
    """Equal for names that are one file on Windows or macOS."""
    return unicodedata.normalize("NFC", name).casefold()


def bare(name: str) -> str:
    """`Gold.ROB`, `gold.rob.txt`, `gold (1).rob`, `gold.hs` and `gold.docx` are all `gold`."""
    return "-".join(words(stem(_COPY_NUMBER.sub("", stem(name)))))


def words(name: str) -> list[str]:
    return [word for word in re.split(r"[\s_.,()-]+", folded(name)) if word]
