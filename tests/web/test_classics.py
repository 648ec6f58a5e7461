"""A site with the example course judges each attempt as `haski check` does, and shows its routes and limits."""

from playwright.sync_api import expect

from haski.tasks.checking import check_files, programs_meant
from haski.tasks.loading import load_task
from haski.workspace.course.check import in_words
from tests.tasks.test_classics import CHEATS, CLASSICS
from tests.web.test_verdicts import CHECK


def test_the_classics(build, server, visit, tmp_path):
    visitor = visit(server.put("classics/", build(CLASSICS).files(offline=False))).ready()
    for name in CHEATS:
        task = load_task(CLASSICS / name)
        for attempt in sorted((CLASSICS / "attempts" / name).iterdir()):
            texts = [(CLASSICS / path).read_text(encoding="utf-8") for path in programs_meant(task, [attempt])[0]]
            for file, text in zip(task.files, texts, strict=True):
                (tmp_path / file).write_text(text, encoding="utf-8")
            verdict = check_files(task, [tmp_path / file for file in task.files])
            passed, words = visitor.page.evaluate(CHECK, [f"task={name}", [*zip(task.files, texts, strict=True)]])
            if any(entry.hidden for entry in task.entries):  # which a site does not have
                assert passed == all(entry.passed for entry in verdict.entries if not entry.hidden), attempt
            else:
                expected = str(in_words(verdict)).replace(f"{tmp_path}/", "")
                assert (passed, words.partition("\nTo hand it in")[0]) == (verdict.passed, expected), attempt
            if attempt.stem in ("cheat-flying", "cheat-idle"):
                expect(visitor.page.locator('.to-visit[d^="M"]').first).to_be_attached()
            if attempt.stem == "right-named":
                expect(visitor.page.get_by_text("8 words. At most 10 are allowed.")).to_be_visible()
                expect(visitor.page.get_by_text("Can you do it in 7?").first).to_be_visible()
