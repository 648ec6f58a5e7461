"""That the pages can be read: on a phone, in both themes, and on paper."""

import re
import shutil
import subprocess

import pytest

from tests.grading.classroom import ONE_STEP, RIGHT, write_task

# What breaks WCAG 2.2 AA's rules for contrast (1.4.3), reflow (1.4.10) and the size of targets (2.5.8).
FAULTS = """() => {
    dispatchEvent(new Event("beforeprint"));
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }), faults = [];
    const luminance = (colours) => {
        for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((n) => ((n / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (part) => (part ? [...behind(part.parentElement), getComputedStyle(part).backgroundColor] : []);
    for (const part of document.querySelectorAll("main :not(svg *, option)")) {
        if (!part.checkVisibility()) continue;
        if ([...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) {
            const ratio = luminance([getComputedStyle(part).color]) / luminance(behind(part));
            if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`contrast: ${part.outerHTML}`);
        }
        const { width, height } = part.getBoundingClientRect(), isInText = part.closest(".notes, .message");
        if (part.matches("a, button, input, select, textarea, summary") && !isInText && Math.min(width, height) < 24) {
            faults.push(`target: ${part.outerHTML}`);
        }
    }
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "reflow"] : faults;
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_contrast_targets_and_reflow(visit, marks, theme):
    page = visit(marks / "report.html", color_scheme=theme, viewport={"width": 320, "height": 640})
    assert page.evaluate(FAULTS) == []
    for address in page.evaluate("Object.keys(DATA.views)"):
        page.evaluate(f"location.hash = '{address}'; showAddress()")
        assert page.evaluate(FAULTS) == [], address
    for path in marks.glob("feedback/**/*.html"):
        page.goto(path.as_uri())
        assert page.evaluate(FAULTS) == [], path.name


def printed(page, path):
    """The text of each sheet of paper."""
    if not shutil.which("pdftotext"):
        pytest.skip("This test needs `pdftotext` on PATH.")
    page.pdf(path=path, format="A4")
    return (
        subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout.decode().split("\f")
    )


def test_many_students_and_tasks_on_screen_and_on_paper(visit, marked, tmp_path):
    tasks = ["walk", *(f"a-task-with-a-long-name-{letter}" for letter in "bcdefghi")]
    for task in tasks[1:]:
        write_task(tmp_path / task)
    long = "".join(f"-- remark {line} {'wide ' * 30}end\n" for line in range(60)) + ONE_STEP
    files = {
        f"Student {number:03}_{1000 + number}_assignsubmission_file/{task}.rob": RIGHT if number > 1 else ONE_STEP
        for number in range(210)
        for task in tasks
    }
    files["Student 000_1000_assignsubmission_file/walk.rob"] = long
    marked(files, tasks=tasks)
    page = visit(tmp_path / "out/report.html", viewport={"width": 360, "height": 740})
    for scrolled in (0, 300):
        page.locator(".scroll").evaluate(f"(table) => table.scrollLeft = {scrolled}")
        for cell in (page.locator("tbody th").first, page.locator("tbody .sum").first):
            box = cell.bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 360

    sheets = printed(page, tmp_path / "class.pdf")
    row = r"Student (\d{3}) +1\1" + r" +10" * 9 + r" +90"
    assert len(re.findall(row, "".join(sheets))) == 208
    assert all(re.search("Student .* Total", sheet) for sheet in sheets if re.search(row, sheet))
    assert "".join(sheets).count("The goal") == len(tasks)  # each folded mistake
    assert page.locator(".mistake[open]").count() == 1  # folded again

    page.get_by_role("link", name="Student 000").last.click()
    page.locator("#view h1").wait_for()
    student = "".join(printed(page, tmp_path / "student.pdf"))
    assert re.findall(r"remark (\d+)", student) == [*map(str, range(60))]
    assert (student.count("end\n"), student.count("The goal"), student.count("Student 0")) == (60, len(tasks), 1)
