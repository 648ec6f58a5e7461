"""What a file's name says about it."""

import re
import unicodedata

Parts = tuple[str, ...]  # of a path: its folders, and then its name

_PROGRAM = re.compile(r"\.(rob|hs|txt)$", re.I)
_ENDINGS = re.compile(r"(\.(rob|hs|txt|docx?|odt|pages|rtf|pdf|png|jpe?g|zip)){1,4}$", re.I)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_NEVER_WORK = re.compile(r"\.(csv|tsv|xlsx?|ods|json|toml|md|map)$", re.I)
_BACKUP = re.compile(r"^(\.|~\$|__MACOSX$|#.*#$)|(~|\.(bak|orig|save|sw[op]|tmp))$|-checkpoint\.\w+$", re.I)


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
    return "-".join(words(without_copy_number(name)))


def words(name: str) -> list[str]:
    return [word for word in re.split(r"[\s_.,()-]+", folded(name)) if word]


def words_and_numbers(name: str) -> list[str]:
    """`MyGold02` is `my`, `gold`, `2`."""
    apart = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return [str(int(found)) if found.isdecimal() else found for found in re.findall(r"\d{1,18}|[^\W\d_]+", apart)]


def without_copy_number(name: str) -> str:
    """`gold (2).rob` is `gold`."""
    return stem(_COPY_NUMBER.sub("", stem(name)))


def is_backup(path: Parts) -> bool:
    """Whether a system or an editor made it behind the student's back."""
    return any(_BACKUP.search(part) for part in path)
