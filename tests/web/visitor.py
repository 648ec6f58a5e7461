"""A person at Haski's page in a real browser."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 45_000  # milliseconds, since the tests share the machine
expect.set_options(timeout=PATIENCE)

# The page's script runs once the words of its language have come, which may be after the page has loaded.
BEGUN = f"""async () => {{
  const end = Date.now() + {PATIENCE};
  while (!window.haski && Date.now() < end) await new Promise((go) => setTimeout(go));
}}"""
SEND = f"""(request) => Promise.race([
  haski.send(request),
  new Promise((_, fail) => setTimeout(fail, {PATIENCE}, new Error("No answer, and Python is " + haski.state.python))),
])"""
# What the page asks of Python waits for `window.held`, and then for HASKI_TEST_LAG milliseconds, as on a slow device.
SLOW_PYTHON = f"""{{
  const post = Worker.prototype.postMessage, lag = {int(os.environ.get("HASKI_TEST_LAG", 0))};
  Worker.prototype.postMessage = async function (message) {{
    if (window.held) await window.held.promise;
    if (lag) await new Promise((go) => setTimeout(go, lag));
    post.call(this, message);
  }};
}}"""
# As another tab does when its student leaves.
LEAVE = """
  localStorage.clear();
  localStorage.setItem('haski 1 ["/",""] student', String(Math.random()).slice(2));
  dispatchEvent(new StorageEvent("storage", { key: null }));
"""


def need(found, reason):
    if not found:
        (pytest.fail if os.environ.get("HASKI_REQUIRE_BROWSER") else pytest.skip)(reason)


def launch(chromium, *arguments):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    need(path, f"These tests need a browser on PATH: {', '.join(BROWSERS)}.")
    return chromium.launch(executable_path=path, args=[*OFFLINE, *arguments])


class Visitor:
    """`page` is Playwright's. What is drawn is found there by role and label; the rest asks the page's client."""

    def __init__(self, page):
        self.page, self.complaints, self.asked = page, [], []
        page.set_default_timeout(PATIENCE)
        page.add_init_script(SLOW_PYTHON)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda said: said.type in ("error", "warning") and self.complaints.append(said.text))
        page.on("request", lambda request: self.asked.append(request.url[:200]))

    @property
    def editor(self):
        return self.page.locator(".cm-content")

    @property
    def text(self):
        """The editor's, once Python has heard of all that was typed."""
        self.send("time")
        return self.state("writing.text")

    def run(self, script, argument=None):
        """JavaScript that uses `haski`."""
        self.page.evaluate(BEGUN)
        return self.page.evaluate(script, argument)

    def state(self, path):
        return self.run(f"haski.state.{path}")

    def until(self, condition, first=""):
        """JavaScript about `state`, `view`, `page` (the course's) and `question`. If it throws, it is false."""
        names = "const { state } = haski, { view, question } = state.reply ?? {}, page = view?.course?.page"
        self.run(
            f"""() => new Promise((done, fail) => {{
              const holds = () => {{ {names}; try {{ return {condition}; }} catch {{ return false; }} }};
              const look = () => holds() && (stop(), done());
              const stop = haski.subscribe(look);
              setTimeout(() => (stop(), fail(new Error("Never: " + {json.dumps(condition)}))), {PATIENCE});
              {first};
              look();
            }})"""
        )
        return self

    @contextmanager
    def ahead_of_python(self):
        """Python hears of what is done in here only at its end."""
        self.page.evaluate("window.held = Promise.withResolvers()")
        try:
            yield
        finally:
            self.page.evaluate("held.resolve(), delete window.held")

    def ready(self):
        return self.until('state.python === "ready" && view.course?.kind !== "waiting"')

    def send(self, do, **arguments):
        return self.run(SEND, {"do": do, **arguments})

    def act(self, name):
        self.send("action", name=name)
        assert not self.state("reply.refused")

    def go(self, route):
        self.send("go", route=route)
        return self.ready()

    def write(self, text):
        """In place of all that is in the editor."""
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, menu, entry):
        self.button(menu).click()
        self.page.get_by_role("menuitem", name=entry, exact=True).click()

    def answer(self, label):
        self.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()

    def is_asked(self, words):
        expect(self.page.get_by_role("dialog")).to_contain_text(words)

    def drop(self, name, data):
        self.page.evaluate(
            """([name, bytes]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
              document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
            }""",
            [name, list(data)],
        )

    def downloaded(self, cause):
        """The name and the bytes of the download that `cause()` leads to."""
        with self.page.expect_download() as coming:
            cause()
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    def start_afresh(self):
        """With no saved work, but without starting Python again."""
        self.until('state.python === "starting"', first=LEAVE)
        self.complaints.clear()
        return self.ready()
