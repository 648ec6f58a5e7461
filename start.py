"""Set Haski up in this folder's own virtual environment, then run it or its tests.

python3 start.py run maps/maze.map programs/left-hand.rob    the arguments go to `haski`
python3 start.py web                                         in the browser; only this and `class` fetch Node
python3 start.py test                                        further arguments go to pytest
"""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    """Install Haski with that group of extra packages, unless this very set-up has been done before."""
    stamp = VENV / f"set-up-{extra or 'run'}"
    wanted = os.fsencode(PROJECT) + (PROJECT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting Haski up. This happens once, and takes a minute.", file=sys.stderr)
    install = ["install", "-q", "--disable-pip-version-check", "-e", f".[{extra}]" if extra else "."]
    steps = {
        "make a virtual environment": [sys.executable, "-m", "venv", str(VENV)],
        "install Haski's packages": [str(PYTHON), "-m", "pip", *install],
    }
    for purpose, step in steps.items():
        if subprocess.call(step, cwd=PROJECT, stdout=sys.stderr):
            sys.exit(f"I couldn't {purpose}; the lines above say why. docs/installing.md has other ways.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit(f"Haski needs Python 3.11 or later, but this is Python {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("test")
        return subprocess.call([str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=PROJECT)
    set_up("web" if arguments[:1] in (["web"], ["class"]) else "")
    return subprocess.call([str(PYTHON), "-m", "haski", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
