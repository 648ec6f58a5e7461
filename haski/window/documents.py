from pathlib import Path

from haski.files import FilePath
from haski.window.disk import DISK
from haski.workspace import documents
from haski.workspace.documents import Document

__all__ = ["Document", "open_map", "open_program"]


def open_map(path: FilePath, named: bool = True) -> Document:
    return documents.open_map(DISK, Path(path).absolute(), named)


def open_program(path: FilePath, named: bool = True) -> Document:
    return documents.open_program(DISK, Path(path).absolute(), named)
