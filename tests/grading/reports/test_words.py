"""Every word on the pages is marked for translation."""

import re
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from jinja2 import Environment, nodes

from haski.grading.reports.rendering import TEMPLATES
from haski.tasks.loading import load_task
from tests.grading.classroom import TASK
from tests.grading.reports.example_class import ADJUSTMENTS, OPTIONS, PROGRAMS, SHEET

# All text and all labels, folded or not. Programs, and the statement's hints, are not Haski's words.
ALL_WORDS = """() => {
    dispatchEvent(new Event("beforeprint"));
    const page = document.body.cloneNode(true);
    page.querySelectorAll("script, noscript, ol, del, ins, .hint p").forEach((part) => part.remove());
    const labels = [...page.querySelectorAll("*")].flatMap((part) =>
        ["title", "aria-label", "aria-valuetext", "placeholder", "alt"].map((name) => part.getAttribute(name)));
    page.querySelectorAll("*").forEach((part) => part.append(" "));
    return [document.title, page.textContent, ...labels, ...Object.values(WORDS)].join(" ");
}"""


def words_of(text):
    return set(re.findall(r"[^\W\d_]+", text))


def unmarked(text):
    while (rest := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = rest
    return text


def test_the_pages_show_nothing_unmarked(visit, graded_in):
    marks, gold = graded_in("pseudo"), load_task("gold")
    page = visit(marks / "report.html")
    seen = [page.evaluate(ALL_WORDS)]
    for address in page.evaluate("Object.keys(DATA.views)"):
        page.evaluate(f"location.hash = '{address}'; showAddress()")
        seen.append(page.evaluate(ALL_WORDS))
    for path in marks.glob("feedback/**/*.html"):
        page.goto(path.as_uri())
        seen.append(page.evaluate(ALL_WORDS))
    users = [*PROGRAMS, *OPTIONS, ADJUSTMENTS, SHEET, *re.findall('"(.*)"', TASK), "Zoë rob", gold.title]
    users += [entry.name for entry in gold.entries]
    assert all("⟦" in text for text in seen)
    assert words_of(unmarked(" ".join(seen))) - words_of(" ".join(users)) == set()


@pytest.mark.parametrize("path", sorted(TEMPLATES.rglob("*.html")), ids=lambda path: path.name)
def test_babel_finds_every_text_of_a_template_and_none_stands_outside(path):
    check_template(path)


def check_template(path):
    tree = Environment().parse(path.read_text(encoding="utf-8"))
    calls = [call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") in ("Text", "Plural")]
    keywords, options = {"Text": None, "Plural": (1, 2)}, {"silent": "false"}
    found = extract_from_file("jinja2.ext:babel_extract", path, keywords=keywords, options=options)
    extracted = {message if isinstance(message, str) else message[0] for _, message, _, _ in found}
    assert extracted == {call.args[0].value for call in calls}
    for call in calls:
        named = {name for template in call.args for _, name, _, _ in Formatter().parse(template.value)} - {None}
        assert named <= {keyword.key for keyword in call.kwargs} <= named | {"count"}, f"line {call.lineno}"
    markup = "".join(data.data for data in tree.find_all(nodes.TemplateData))
    assert words_of(re.sub(r'(?s)<script.*?</script>|<[^<>]*>|"\w+":|addReplays\(document\)', "", markup)) == set()


@pytest.mark.parametrize("path", sorted(TEMPLATES.rglob("*.css")), ids=lambda path: path.name)
def test_no_style_adds_words(path):
    assert words_of(" ".join(re.findall(r'content: *"(.*?)"', path.read_text(encoding="utf-8")))) == set()
