"""A task is solved in WebKit and in Firefox, within a frame as Moodle would show it. Their memory is watched.

The page around the frame does the typing, and reports by asking for an address, so no driver is needed.
"""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest

from haski.tasks.course import COURSE
from tests.web.visitor import need

MOST_MEGABYTES = 1000  # of the largest process. An old iPad ends a page at about this size
AROUND = """<!doctype html><iframe src="/#task=gold" width="1200" height="700"></iframe><script>
const frame = frames[0], report = (what) => fetch("/report/" + encodeURIComponent(JSON.stringify(what)));
async function until(holds) {
  for (;; await new Promise((on) => setTimeout(on, 50))) {
    if (frame.haski?.state.python === "failed") throw new Error("Python could not start");
    try { if (holds(frame.haski.state)) return; } catch {}
  }
}
async function solve() {
  await until(() => frame.document.querySelector(".cm-content"));
  frame.haski.write({ text: SOLUTION, anchor: 0, cursor: 0 });
  frame.haski.act("check");
  await until((state) => state.reply.view.course.page.task.verdict.passed);
  const deepest = "main = " + "(Repeat 1 ".repeat(99) + "go_forward" + ")".repeat(99);
  frame.haski.write({ text: deepest, anchor: 0, cursor: 0 });
  frame.haski.act("check");
  await until((state) => !state.reply.view.course.page.task.verdict.passed && !state.reply.busy);
  frame.haski.write({ text: SOLUTION, anchor: 0, cursor: 0 });
  const before = frame.haski;
  frame.location.reload();
  await until((state) => frame.haski !== before && state.python === "ready" && state.reply.view.course.place.is_solved);
  return { text: frame.haski.state.writing.text, keeping: frame.haski.state.keeping };
}
solve().then(report, (fault) => report({ fault: String(fault) }));
</script>"""


def webkit(address, profile):
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    need(found and shutil.which("xvfb-run"), "This test needs Debian's webkit2gtk-driver and xvfb.")
    return ["xvfb-run", "--auto-servernum", found[-1], address]


def firefox(address, profile):
    """Its own errands go to our server, as its proxy, which refuses them."""
    if not (found := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("This test needs Firefox on PATH.")
    port = int(address.split("/")[2].partition(":")[2])
    proxy = {"type": 1, "http": "127.0.0.1", "http_port": port, "ssl": "127.0.0.1", "ssl_port": port}
    proxy |= {"failover_direct": False, "allow_bypass": False}
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()}
    settings |= {"network.connectivity-service.enabled": False, "network.captive-portal-service.enabled": False}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines))
    return [found, "--headless", "--no-remote", "--profile", profile, address]


class Reporting(dict):
    report = None

    def get(self, path):
        if path.startswith("report/"):
            self.report = json.loads(unquote(path.removeprefix("report/")))
        return super().get(path)


def largest_process(session):
    """In megabytes, at its peak so far."""
    peaks = [0]
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, IndexError):
            if os.getsid(int(status.parent.name)) == session:
                peaks.append(int(status.read_text().split("VmHWM:")[1].split()[0]) // 1024)
    return max(peaks)


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="This test reads the memory of processes as Linux tells it.")
@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_task_is_solved_and_survives_a_reload(engine, server, tmp_path, monkeypatch):
    solution = (COURSE / "gold/solution.rob").read_text(encoding="utf-8")
    address = server.put("around/", {"index.html": AROUND.replace("SOLUTION", json.dumps(solution)).encode()})
    monkeypatch.setattr(server, "files", files := Reporting(server.files))
    at_home = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": tmp_path}
    with subprocess.Popen(engine(address, tmp_path), env=at_home, start_new_session=True) as browser:
        try:
            end = time.monotonic() + 180
            while not files.report and browser.poll() is None and time.monotonic() < end:
                time.sleep(0.2)
            megabytes = largest_process(browser.pid)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(browser.pid, signal.SIGTERM)
    print(f"{engine.__name__}: {megabytes} MB")
    assert files.report == {"text": solution, "keeping": True}
    assert 0 < megabytes < MOST_MEGABYTES
