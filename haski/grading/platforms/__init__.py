"""The school platforms, a module each: what the names in its download look like, and its sheet."""

from dataclasses import replace
from pathlib import Path

from haski.grading.inputs.cells import CsvFile
from haski.grading.inputs.sheet import ColumnWish, Sheet
from haski.grading.platforms.blackboard import BLACKBOARD
from haski.grading.platforms.brightspace import BRIGHTSPACE
from haski.grading.platforms.canvas import CANVAS
from haski.grading.platforms.gradescope import GRADESCOPE
from haski.grading.platforms.ilias import ILIAS
from haski.grading.platforms.moodle import MOODLE
from haski.grading.platforms.own_list import OWN_LIST
from haski.grading.platforms.schoology import SCHOOLOGY
from haski.grading.platforms.teams import TEAMS
from haski.messages import HaskiError, Text, error, one_of

# Each is asked about what the earlier ones have left, so those whose names could be chance come last.
PLATFORMS = (GRADESCOPE, MOODLE, BRIGHTSPACE, SCHOOLOGY, BLACKBOARD, TEAMS, ILIAS, CANVAS)


def read_sheet(path: Path, wish: ColumnWish) -> Sheet:
    file = CsvFile(path)
    formats = {platform.name: platform.sheet for platform in PLATFORMS if platform.sheet}
    for name, form in {**formats, "": OWN_LIST}.items():
        if grid := file.grid(form.is_headings):
            return replace(form.read(grid, wish), platform=name)
    advice = Text(
        "I need the CSV file that {platforms} hands out, or a list with a column `Name` or `ID`.",
        platforms=one_of(sorted(formats)),
    )
    raise HaskiError(
        error("bad-sheet", str(path), Text("I can't find the column that says whose row is whose."), advice)
    )
