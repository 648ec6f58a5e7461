"""Haski in Chromium, beside the installed Haski: `python tests/bench/web.py`.

Each figure is taken as the machine is, and again with 20 Mbit/s and the processor slowed four times. Chromium can slow
only a page and not its worker, so the whole browser is stopped for three quarters of the time. That needs signals.
"""

import os
import runpy
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

from playwright.sync_api import sync_playwright

from haski.tasks.course import course_folders
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from haski.web.building.site import build
from haski.web.serving import SiteServer

visitor = runpy.run_path(str(Path(__file__).parents[1] / "web/visitor.py"))
TASKS = [load_task(folder) for folder in course_folders()]
SLOW_NETWORK = {"offline": False, "latency": 20, "downloadThroughput": 20e6 / 8, "uploadThroughput": 20e6 / 8}
LONG_RUN = "main = Repeat 999999 (Repeat 999999 (turn_right &> drop_item &> take_item))"

# All times are taken in the page, in milliseconds.
TOOLS = """
window.until = async (holds) => {
  const look = () => { try { return holds(haski.state); } catch { return false; } };
  if (!look()) await new Promise((done) => { const stop = haski.subscribe(() => look() && (stop(), done())); });
  return performance.now();
};
window.write = (text) => haski.write({ text, anchor: text.length, cursor: text.length });
window.start = new Promise(function look(done) {
  requestAnimationFrame(() => document.querySelector(".cm-content") ? setTimeout(done) : look(done));
}).then(async () => {
  const readable = performance.now();
  haski.act("play");
  return [readable, await until((state) => state.reply.view.course.page.workbench.playback.moment > 0)];
});
window.keys = [];
addEventListener("keydown", async ({ timeStamp }) => {
  const before = haski.state.writing.text;
  const letter = await until((state) => state.writing.text !== before), { text } = haski.state.writing;
  keys.push([letter - timeStamp, (await until((state) => state.reply.view.writing.text === text)) - timeStamp]);
}, true);
"""
CHECK = """async ([route, programs]) => {
  await haski.send({ do: "go", route });
  for (const [name, text] of programs) await haski.open(new File([text], name));
  const start = performance.now();
  await haski.send({ do: "action", name: "check" });
  return (await until((state) => state.reply.view.course.page.task.verdict.passed)) - start;
}"""
STOP = """async (text) => {
  await haski.send({ do: "go", route: "playground" });
  write(text);
  await haski.send({ do: "action", name: "end" });
  let longest = 0;
  for (let last = performance.now(), frames = 0; frames < 30; frames++, last = performance.now()) {
    await new Promise(requestAnimationFrame);
    longest = Math.max(longest, performance.now() - last);
  }
  if (!haski.state.reply.busy) throw new Error("The run was over too soon");
  const start = performance.now();
  await haski.send({ do: "action", name: "play" });
  return [longest, performance.now() - start];
}"""


@contextmanager
def slowed(browser):
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages, over = [process["id"] for process in listed if process["type"] == "renderer"], Event()

    def pulse():
        while not over.is_set():
            for sent, seconds in ((signal.SIGSTOP, 0.006), (signal.SIGCONT, 0.002)):
                for page in pages:
                    with suppress(ProcessLookupError):
                        os.kill(page, sent)
                time.sleep(seconds)

    (thread := Thread(target=pulse)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def programs_of(task):
    texts = [source.text for source in task.solution]
    return list(zip(task.files, texts * (len(task.files) // len(texts)), strict=True))


def installed_times(task):
    """Of the whole `haski check`, and of its judging alone."""
    with TemporaryDirectory() as folder:
        for name, text in programs_of(task):
            Path(folder, name).write_text(text, encoding="utf-8")
        start = time.perf_counter()
        command = [sys.executable, "-m", "haski", "check", task.name, *task.files]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    between = time.perf_counter()
    judge(task, task.solution)
    return 1000 * (between - start), 1000 * (time.perf_counter() - between)


def measure(page, address, installed):
    page.goto(f"{address}#task=parcel", wait_until="commit")
    readable, playing = page.evaluate("start")
    size = page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)")
    page.locator(".cm-content").press_sequentially(" &> go_forward &> turn_rihgt &> drop_item", delay=250)
    letters, messages = zip(*page.evaluate("keys"), strict=True)
    checks = {task.name: page.evaluate(CHECK, [f"task={task.name}", programs_of(task)]) for task in TASKS}
    frame, stop = page.evaluate(STOP, LONG_RUN)
    slowest = max(checks, key=checks.get)
    return {
        "The task can be read and typed into (500 ms)": f"{readable:.0f} ms",
        "First Play, from an empty cache (4,000 ms)": f"{playing:.0f} ms",
        "Over the wire (8 MB)": f"{size / 1e6:.1f} MB",
        "A key to its letter, median and worst (17 ms)": f"{median(letters):.0f}, {max(letters):.0f} ms",
        "A key to its messages, median and worst (100 ms)": f"{median(messages):.0f}, {max(messages):.0f} ms",
        "The slowest Check": f"{checks[slowest]:.0f} ms, {slowest}",
        "Check beside `haski check`, worst (3 ×)": f"{max(checks[one] / installed[one][0] for one in checks):.1f} ×",
        "The slowest Check beside its judging alone": f"{checks[slowest] / installed[slowest][1]:.1f} ×",
        "The longest frame during a long run": f"{frame:.0f} ms",
        "Stop": f"{stop:.0f} ms",
    }


def main():
    columns = []
    with SiteServer(0) as server, sync_playwright() as playwright:
        server.files = build(None, "en", print).files(offline=False)
        Thread(target=server.serve_forever, daemon=True).start()
        installed = {task.name: installed_times(task) for task in TASKS}
        for slow in (False, True):
            browser = visitor["launch"](playwright.chromium)
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.add_init_script(TOOLS)
            page.goto(f"{server.url}nothing")  # so that the page has the process that it will keep
            page.wait_for_timeout(2000)  # until the browser itself has started, as a student's has
            if slow:
                session = page.context.new_cdp_session(page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
            with slowed(browser) if slow else nullcontext():
                columns.append(measure(page, server.url, installed))
            browser.close()
    print("| What (target) | As it is | Slowed |\n|---|---|---|")
    for what in columns[0]:
        print(f"| {what} | {columns[0][what]} | {columns[1][what]} |")


if __name__ == "__main__":
    main()
