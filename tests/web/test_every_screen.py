"""What must hold for each screen: at every size, in both themes, and in any language."""

import re

import pytest
from playwright.sync_api import expect

from haski.tasks.course import COURSE
from tests.web.axe import findings

SIZES = [(320, 568), (390, 700), (844, 390), (820, 1100), (1366, 650), (1920, 1000)]

# Those that are cut off, or that something covers. One that scrolling brings into sight is not.
OUT_OF_REACH = """() => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, input")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }))
  .filter((one) => {
    one.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = one.getBoundingClientRect();
    const sideways = document.querySelector("main").scrollLeft + scrollX;
    return sideways || !one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  })
  .map((one) => one.textContent || one.ariaLabel)"""

# Apart from code, keys, and what a task's author has written.
WORDING = r"""() => {
  const page = document.body.cloneNode(true);
  const others = "script, noscript, #announced, [translate=no], code, kbd, .key, .prose, .bench h1, .name";
  for (const other of page.querySelectorAll(`${others}, .tabs, .signs, .cm-editor, .chapter h2`)) other.remove();
  const withoutKey = (tip) => tip?.replace(/ \(\S+\)$/, "");
  const namesOf = (one) => [one.ariaLabel, withoutKey(one.getAttribute("title"))];
  return [page.textContent, ...[...page.querySelectorAll("*")].flatMap(namesOf)].join(" ");
}"""


def screens(student):
    """Goes to each in turn, and gives its name. It finds nothing by its words."""
    page = student.page

    def opened(name, button):
        page.locator(button).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        yield name
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_be_hidden()

    student.go("task=first-steps")
    yield "a new task"
    student.write((COURSE / "first-steps/solution.rob").read_text())
    student.act("check")
    student.until("page.task.verdict")
    yield "solved"
    student.act("versions")
    yield "earlier versions"
    student.go("")
    yield "the overview"

    student.go("task=relay").write("main = IfThen ___ go_forwad &> Repeat 2 walk\nwalk = go_forward")
    student.act("hint")
    yield "a hint"
    student.editor.click()
    yield "mistakes"
    student.go("task=gold").write("main = While front_free go_forward &> take_item")
    student.act("check")
    student.until("page.task.verdict")
    student.act("why")
    student.until("page.workbench.marks.pointed")
    yield "not yet"
    yield from opened("a menu", ".editor-head [aria-haspopup]")
    yield from opened("sharing", ".header > .shrinks >> nth=0")
    yield from opened("help", ".header > .shrinks >> nth=1")
    for action in ("take-along", "open-zip", "leave"):
        student.act(action)
        student.until("question")
        yield action
        page.keyboard.press("Escape")
        student.until("!question")


@pytest.mark.parametrize(("theme", "width", "height"), [("light", 1366, 650), ("dark", 390, 700)])
def test_axe_finds_nothing(student, theme, width, height):
    page, found = student.page, {}
    page.emulate_media(color_scheme=theme)
    for name in screens(student):
        page.set_viewport_size({"width": width, "height": height})
        found[name] = findings(page)
        page.set_viewport_size({"width": 1366, "height": 650})
    page.emulate_media(color_scheme="light")
    assert {name: some for name, some in found.items() if some} == {}


def test_each_button_can_be_reached_at_every_size(student):
    page, lost = student.page, {}
    for name in screens(student):
        for width, height in [] if name == "a menu" else SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            lost[name, width] = page.evaluate(OUT_OF_REACH)
    assert {where: some for where, some in lost.items() if some} == {}


def test_all_wording_is_marked_for_translation(build, server, visit):
    student = visit(server.put("pseudo/", build(language="pseudo").files(offline=False))).ready()
    for name in screens(student):
        wording = student.page.evaluate(WORDING)
        assert "⟦" in wording
        while (rest := re.sub("⟦[^⟦⟧]*⟧", " ", wording)) != wording:
            wording = rest
        assert not re.findall(r"[A-Za-z]{2,}", wording), name
