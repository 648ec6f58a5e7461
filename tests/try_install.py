"""Install Haski outside the checkout and use it there: `python tests/try_install.py [--from wheel|git] [PYTHON…]`.

By default both ways are tried, on the Python that runs this. It needs a display; on a server, use `xvfb-run`.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PROJECT = Path(__file__).resolve().parents[1]

# Starts an installed entry point, and closes its window once it has been open for a moment.
OPEN_AND_CLOSE = """
import sys, threading, time
from importlib.metadata import entry_points
import pygame

def close():
    while not shown:
        time.sleep(0.1)
    print("window", pygame.display.get_driver(), flush=True)
    pygame.event.post(pygame.event.Event(pygame.QUIT))

class Window(pygame.Window):
    def flip(self):
        super().flip()
        shown.append(True)

shown, pygame.Window = [], Window
threading.Thread(target=close, daemon=True).start()
(entry,) = entry_points(name=sys.argv.pop(1))
entry.load()()
"""


def try_site(haski, folder, *serve):
    """On Linux, with an empty cache. Building it runs Haski's Python under Pyodide, on every task."""
    fresh = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "PYTHONUTF8": "1"}
    command = [haski, *serve, "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=fresh, stdout=subprocess.PIPE, encoding="utf-8") as serving:
        try:
            addresses = (found[0] for line in serving.stdout if (found := re.search(r"http\S+", line)))
            address, fetch = next(addresses), build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
            if serve[0] == "class":
                assert fetch(next(addresses)).url.endswith("/teacher/") and fetch(address + "teacher/join").read()
            assets = set(re.findall(r"[\w-]+-[0-9a-f]{16}\.bin", fetch(address).read().decode()))
            assert assets and all(gzip.decompress(fetch(address + name).read()) for name in assets)
        finally:
            serving.terminate()


def try_install(python, source, folder):
    """`folder` has a space and another script in its name, and stands in for the user's home."""
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

    def call(program, *arguments, **more):
        command = [scripts / program, *arguments]
        return subprocess.check_output(command, cwd=folder, encoding="utf-8", timeout=600, **more)

    subprocess.check_call([python, "-m", "venv", folder / "venv"])
    pip = ["python", "-m", "pip", "-q", "--disable-pip-version-check"]
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", PROJECT)
        origin = next(folder.glob("haski-*.whl")).as_uri()
    else:
        origin = "git+" + PROJECT.as_uri().replace("//", "//localhost", 1)  # older pips refuse a URL with no host
    call(*pip, "install", f"haski @ {origin}")
    for examples in ("maps", "programs"):
        shutil.copytree(PROJECT / examples, folder / examples)
    (folder / "class/one").mkdir(parents=True)
    shutil.copy(PROJECT / "haski/course/maze/solution.rob", folder / "class/one/maze.rob")

    at_home = {"env": os.environ | {"HOME": str(folder), "USERPROFILE": str(folder), "PYTHONUTF8": "1"}}
    race = ["maps/race.map", "programs/hurdles.rob"]
    assert json.loads(call("haski", "run", *race, "--json", "--picture", "race.gif"))["outcome"] == "finished"
    assert json.loads(call("haski", "check", "maze", "class/one/maze.rob", "--json"))["passed"]
    call("haski", "grade", "class", "--task", "maze", "-o", "marks")
    assert json.loads((folder / "marks/results.json").read_bytes())["students"][0]["tasks"]["maze"]["passed"]
    assert "Erste Schritte" in call("haski", "task", "list", "--language", "de", **at_home)
    assert "Bucles" in call("haski", "task", "list", "--language", "es", **at_home)
    call("haski", "task", "new", "mine")
    call("haski", "task", "export", "mine", "--for", "gradescope", "-o", "mine.zip")
    for opening in (["haski", "edit", *race], ["haski-window"]):
        driver = call("python", "-c", OPEN_AND_CLOSE, *opening, **at_home).split()[-1]
        assert driver not in ("dummy", "offscreen"), driver
    without = subprocess.run([scripts / "haski", "web"], capture_output=True)
    assert without.returncode == 2 and b"[web]" in without.stderr, without.stderr
    call(*pip, "install", f"haski[web] @ {origin}")
    try_site(scripts / "haski", folder, "web")
    try_site(scripts / "haski", folder, "class", "9b")
    version = call("python", "--version").strip()
    print(f"{version}, from {source}: run, check, grade, export, the window ({driver}), the site and a class work")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=[sys.executable])
    parser.add_argument("--from", dest="source", choices=["wheel", "git"])
    options = parser.parse_args()
    for python in options.pythons:
        for source in [options.source] if options.source else ["wheel", "git"]:
            with tempfile.TemporaryDirectory(prefix="школа lab ") as folder:
                try_install(python, source, Path(folder))
