"""Students of a live class in a real browser, on plain http under a name, as on a school's network."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import Visitor, launch

HOST = "classroom.test"
NO_PYTHON = "{ const real = fetch; fetch = (url, how) => /^wasm-/.test(url) ? new Promise(() => {}) : real(url, how) }"


class Student(Visitor):
    def sees(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()
        return self

    def fills_in(self, *texts):
        """By keys alone, from the field that has the focus."""
        for number, text in enumerate(texts, 1):
            self.page.keyboard.type(text)
            self.page.keyboard.press("Tab" if number < len(texts) else "Enter")

    def join(self, name, own=False):
        """On the form, with the class's code in it. The personal code is noted."""
        self.page.get_by_label("Your name or nickname").fill(name)
        self.page.get_by_label("Remember me").set_checked(own)
        self.button("Join").click()
        self.personal = self.page.locator(".personal-code").inner_text()
        self.answer("OK")
        return self

    def come_back(self, personal):
        self.button("I have a personal code").click()
        expect(self.page.get_by_label("Your personal code")).to_be_focused()
        self.fills_in(personal)
        return self.is_sent()

    def is_sent(self):
        return self.sees("Sent to your class")

    def turn_to(self, task):
        """It needs no Python."""
        self.run("(task) => haski.go(`task=${task}`)", task)
        self.until(f'view.route === "task={task}"')
        return self

    def has(self, text):
        expect(self.editor).to_have_text(text)
        return self

    def stored(self):
        return self.page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])")


@pytest.fixture(scope="module")
def school_browser(browser):
    mapping = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with_name = launch(browser.browser_type, mapping, "--no-proxy-server")
    yield with_name
    with_name.close()


@pytest.fixture
def arrive(school_browser):
    """`arrive(url)` is a new device, and with `beside=student` another tab. Python starts only with `python=True`."""
    contexts, students = [], []

    def arrive(url, beside=None, python=False, before=None, **settings):
        if not beside:
            contexts.append(school_browser.new_context(**settings))
        students.append(student := Student((beside.page.context if beside else contexts[-1]).new_page()))
        if not python:
            student.page.add_init_script(NO_PYTHON)
        if before:
            before(student.page)
        student.page.goto(url.replace("127.0.0.1", HOST), wait_until="domcontentloaded")
        assert not student.page.evaluate("isSecureContext")
        return student

    yield arrive
    for context in contexts:
        context.close()
    for student in students:
        assert not [one for one in student.complaints if not one.startswith("Failed to load resource")]
        assert not [url for url in student.asked if not url.startswith((f"http://{HOST}:", "blob:", "data:"))]
