"""Haski from a desktop icon. There is no terminal, so nothing here may print."""

import sys
from pathlib import Path

from haski.diagnostics import HaskiError
from haski.window.documents import open_map, open_program
from haski.window.kit.dialogs import Question, explanation
from haski.window.kit.shell import Shell
from haski.window.project import Project
from haski.window.studio import Studio


def main() -> None:
    """Open a new world and program, and in their place any files that were dropped on the icon."""
    home, shell = Path.home(), Shell()
    project = Project([open_program(home / "program.rob", named=False)], open_map(home / "world.map", named=False))
    studio = Studio(shell, project)
    studio.set_building(False)
    for name in sys.argv[1:]:
        try:
            studio.drop(Path(name))
        except HaskiError as problem:
            shell.open(Question("That did not work", explanation(problem)))
    shell.run(studio)
