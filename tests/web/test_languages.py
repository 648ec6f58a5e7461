"""The page follows the browser's language, has a switch, and fetches one language alone."""

import re

import pytest
from playwright.sync_api import expect

from haski.messages import Text
from haski.messages.languages import languages, own_name, speaking
from haski.tasks.loading import read_outline
from tests.web.tasks import write_tasks
from tests.web.test_every_screen import OUT_OF_REACH, screens

# Words that their own box, or one around them, hides for good. What can be scrolled to is not hidden.
CUT_OFF = """() => {
  const front = document.querySelector("dialog[open]") ?? document.body;
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  const cut = [];
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    if (!text.data.trim() || text.parentElement.closest("svg, .cm-editor, .tabs, .waking")) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    let [sticksOut, unseen, scrolls] = [false, !words.width, false];
    for (let box = text.parentElement; box; box = box.parentElement) {
      const [style, { left, right }] = [getComputedStyle(box), box.getBoundingClientRect()];
      unseen ||= style.clipPath !== "none" || style.visibility === "hidden";
      const confines = ["hidden", "clip"].includes(style.overflowX) || box.matches("button");
      sticksOut ||= !scrolls && confines && (words.left < left - 1 || words.right > right + 1);
      sticksOut ||= box.matches("p") && style.overflowY === "hidden" && box.scrollHeight > box.clientHeight + 2;
      scrolls ||= ["auto", "scroll"].includes(style.overflowX);
    }
    if (sticksOut && !unseen) cut.push(text.data);
  }
  const buttons = [...document.querySelectorAll(".header .button")].filter((button) => button.offsetWidth);
  const tops = buttons.map((button) => button.getBoundingClientRect().top);
  if (Math.max(...tops) - Math.min(...tops) > 20) cut.push("The header has two rows.");
  return cut;
}"""


def said(language, text):
    with speaking(language):
        return str(text)


def wording(language, task="gold"):
    with speaking(language):
        return read_outline(task).wording


def switch(visitor, language):
    visitor.page.locator(".header [aria-haspopup]:has(path[d*='M-8 0h16'])").click()
    with visitor.page.expect_navigation(wait_until="load", url=lambda _: True):
        visitor.page.get_by_role("menuitem", name=own_name(language)).click()
    expect(visitor.page.locator("html")).to_have_attribute("lang", re.compile(language))


def fetched(visitor):
    return {found[1] for url in visitor.asked if (found := re.search(r"/(?:words|language)-(\w+)-", url))}


def without_python(page):
    page.route("**/wasm-*", lambda route: None)


@pytest.mark.parametrize(("locale", "language"), [("de-AT", "de"), ("es-MX", "es"), ("ja", "en")])
def test_the_first_screen_is_in_the_browsers_language_before_python_is_up(visit, locale, language):
    visitor = visit("#task=gold", before=without_python, locale=locale)
    expect(visitor.page.get_by_role("heading", name=wording(language).title, exact=True)).to_be_visible()
    expect(visitor.page.get_by_text(said(language, Text("Your robot is waking up…")))).to_be_visible()
    assert visitor.state("writing.text") == wording(language).starters[0]
    assert visitor.page.locator("html").get_attribute("lang").startswith(language)
    assert fetched(visitor) == {language}


def test_a_link_or_the_teacher_can_name_the_language(visit, server, site):
    pinned = server.put("pinned/", site._replace(first="es").files(offline=False))
    for address, language in ((pinned, "es"), (f"{pinned}?language=DE", "de"), ("?language=xx", "en")):
        visitor = visit(address, before=without_python, locale="en-US")
        expect(visitor.page.get_by_text(said(language, Text("Welcome to Haski!")))).to_be_visible()


def test_the_switch_changes_all_but_the_students_work_and_lasts_offline(visit, server, site):
    visitor = visit(server.put("offline/", site.files()) + "#task=snail", locale="de").ready()
    visitor.write("-- meins\nmain = go_foward")
    assert visitor.text
    visitor.go("task=gold").act("check")  # which saves the German starter
    visitor.until("page.task.verdict")
    switch(visitor, "es")
    assert visitor.ready().text == wording("es").starters[0]
    visitor.until(f"""JSON.stringify(page.task.verdict ?? page.task.check).includes({said("es", Text("Check"))!r})""")
    kept = """async () => (await Promise.all((await caches.keys()).map(async (name) =>
        (await (await caches.open(name)).keys()).map(({ url }) => url)))).join(" ")"""
    while "language-es" not in visitor.page.evaluate(kept):
        visitor.page.wait_for_timeout(100)
    assert "-en-" not in visitor.page.evaluate(kept)
    server.put("offline/", {})
    visitor.page.context.set_offline(True)
    visitor.page.reload()
    assert visitor.ready().go("task=snail").text == "-- meins\nmain = go_foward"
    assert visitor.state("reply.view.course.page.task.statement.title") == wording("es", "snail").title
    visitor.complaints.clear()  # of the network


def test_one_file_has_all_languages_and_a_teachers_translations(build, visit, tmp_path):
    tasks = write_tasks(tmp_path, steps=1)
    folder = next(tasks.rglob("task.toml")).parent
    (folder / "task.de.md").write_text("# Der Gang\n\nGeh los.\n\n## Pista\n\nEin Schritt.", encoding="utf-8")
    (page := tmp_path / "haski.html").write_bytes(build(tasks).one_file())
    visitor = visit(f"{page.as_uri()}#task={folder.name}", locale="de").ready()
    expect(visitor.page.get_by_role("heading", name="Der Gang")).to_be_visible()
    expect(visitor.page.get_by_text("Ein Schritt.", exact=True)).to_be_hidden()
    visitor.act("hint")
    expect(visitor.page.get_by_text("Ein Schritt.", exact=True)).to_be_visible()
    switch(visitor, "en")
    expect(visitor.page.get_by_text("Geh los.")).to_be_hidden()


@pytest.mark.parametrize("language", languages()[1:])
def test_all_labels_fit(visit, language):
    student, lost = visit(f"?language={language}").ready(), {}

    def all_screens():
        yield from screens(student)
        for route in ("playground", "mazes"):
            student.go(route)
            yield route
        student.go("playground").button(said(language, Text("Draw the world"))).click()
        for tool in student.until("page.world_editor").state("reply.view.course.page.world_editor.tools"):
            student.act(tool["name"])
            yield tool["name"]

    for name in all_screens():
        for width, height in [(1366, 650)] if name == "a menu" else [(360, 640), (820, 1100), (1366, 650)]:
            student.page.set_viewport_size({"width": width, "height": height})
            student.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            lost[name, width] = student.page.evaluate(CUT_OFF) + student.page.evaluate(OUT_OF_REACH)
    assert not any(lost.values()), "\n".join(f"{where}: {some}" for where, some in lost.items() if some)
