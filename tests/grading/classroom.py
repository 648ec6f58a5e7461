"""Programs, a small task and downloads for the tests."""

import io
import warnings
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from haski.tasks.work_zip import Manifest, Work, packed

RIGHT = "main = While front_free go_forward\n"
ONE_STEP = "main = go_forward\n"  # passes `short` alone, for 2.5 points
ENDLESS = "main = While front_free turn_right &> main\n"
WORD_FILE = b"PK\x03\x04\x14\x00\x06\x00word/document.xml"

TASK = """
title = "Walk to the wall"
compare = ["field"]

[[worlds]]
name = "short"
map = "short.map"

[[worlds]]
name = "long"
map = "long.map"
weight = 3
"""
MAPS = {"short.map": "S(2,1) R(0,0,1)", "long.map": "S(5,1) R(0,0,1)"}


def write(folder, files):
    """A name that ends in `/` is an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_task(folder, settings=TASK, **files):
    return write(folder, {"task.toml": settings, "solution.rob": RIGHT, **MAPS, **files})


def zipped(files, method=ZIP_DEFLATED):
    """`files` is a dictionary, or pairs if a name comes twice."""
    data = io.BytesIO()
    with ZipFile(data, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            member = name if isinstance(name, ZipInfo) else ZipInfo()
            if member is not name:
                member.filename = name  # as it is: on Windows, the constructor would turn its backslashes round
            archive.writestr(member, content, method)
    return data.getvalue()


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def leftovers(filled):
    return {what: list(map(str, whose)) for what, whose in filled.leftovers.items()}


def work_zip(student, files):
    return packed(Work(Manifest(1, student), {name: text.encode() for name, text in files.items()}))
