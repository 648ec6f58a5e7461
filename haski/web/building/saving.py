"""Writing a site. Only an earlier site of Haski's is ever replaced."""

import os
from contextlib import suppress
from pathlib import Path

from haski.files import save
from haski.messages import HaskiError, Text, error
from haski.tasks.exports.folders import add_files, refuse_if_taken
from haski.web.building.site import ASSET, INDEX, MARK, Site

_HEAD = 1024  # bytes of a page, within which its mark stands


def is_one_file(output: Path) -> bool:
    return output.suffix.lower() in (".html", ".htm")


def check_output(output: Path) -> None:
    """Before the build, so that nobody waits in vain."""
    if not _is_site(output if is_one_file(output) else output / INDEX):
        refuse_if_taken(output, as_folder=not is_one_file(output))
    if not os.path.isdir(output.parent):
        raise HaskiError(error("cannot-save", str(output), Text("I can't save this file. Its folder does not exist.")))


def save_site(site: Site, output: Path) -> int:
    """Returns its size in bytes. In a folder, files that are not the site's stay."""
    check_output(output)
    if is_one_file(output):
        save(output, page := site.one_file())
        return len(page)
    files = site.files()
    added = add_files(output, files)
    for name in files:
        if name not in added:
            save(output / name, files[name])
    for path in list(output.iterdir()):
        if ASSET.fullmatch(path.name) and path.name not in files:
            with suppress(OSError):
                path.unlink()
    return sum(map(len, files.values()))


def _is_site(page: Path) -> bool:
    with suppress(OSError):
        if os.path.isfile(page):
            with page.open("rb") as file:
                return MARK in file.read(_HEAD)
    return False
