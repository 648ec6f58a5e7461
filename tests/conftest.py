import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
# Whatever this computer speaks, and before Haski reads it. The second is for browsers.
os.environ["HASKI_LANGUAGE"] = os.environ["LANGUAGE"] = "en"

from haski.cli import EXIT_FAULT

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    """Runs the real command line in the test's own folder: `cli("run", "a.map", "a.rob").stdout`."""

    def run(*arguments, stdin=None, env=None, cwd=tmp_path):
        done = subprocess.run(
            [sys.executable, "-m", "haski", *map(str, arguments)],
            cwd=cwd,
            input=stdin,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert "Traceback" not in done.stderr and done.returncode != EXIT_FAULT, done.stderr
        return done

    return run
