"""Draws the pictures of docs/classroom.md: `python docs/pictures/make_classroom.py`. It needs `chromium` on PATH."""

import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from haski.classroom.tasks import load_tasks  # noqa: E402
from tests.classroom.conftest import Lesson  # noqa: E402
from tests.classroom.simulated import fill  # noqa: E402
from tests.web.visitor import launch  # noqa: E402


def save(name, page):
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


def draw(lesson, browser):
    lesson.room.network.url = "https://school.example/9b/"  # only shown: the class stays on this computer
    ids = fill(lesson)
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    page.goto(lesson.teachers_url)
    save("classroom", page)

    lesson.teacher.post("/teacher/do/note", json={"id": ids[0], "text": "How many items lie at the end?"})
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{lesson.url}teacher/join")
    save("classroom-join", page)
    page.set_viewport_size({"width": 1366, "height": 900})
    page.goto(f"{lesson.url}teacher/student?id={ids[0]}")
    save("classroom-student", page)


if __name__ == "__main__":  # which it is not in the judging processes
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Lesson(Path(folder, "9b"), load_tasks(None), None, 0)) as lesson,
        sync_playwright() as playwright,
    ):
        draw(lesson, launch(playwright.chromium))
