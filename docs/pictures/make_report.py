"""Draws the pictures of docs/report.md: `python docs/pictures/make_report.py`. It needs `chromium` on PATH."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from tests.web.visitor import launch  # noqa: E402


def save(name, shown):
    picture = Image.open(io.BytesIO(shown.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


with tempfile.TemporaryDirectory() as marks, sync_playwright() as playwright:
    grade = ["grade", HERE.parents[1] / "examples/class/handed-in", "--task", "gold", "--task", "maze", "-o", marks]
    subprocess.run([sys.executable, "-m", "haski", *grade], check=True)
    browser = launch(playwright.chromium)

    def opened(file, address="", height=1000):
        page = browser.new_page(viewport={"width": 1200, "height": height})
        page.goto(Path(marks, file).as_uri() + address)
        return page

    save("report", page := opened("report.html"))
    page.locator("#similar summary").first.click()
    page.locator(".side-by-side").wait_for()
    save("report-similar", page.locator("#similar"))

    page = opened("report.html", "#present-1-1", 675)
    page.locator("#view .why summary").click()
    save("report-present", page)

    page = opened("report.html", "#student-4", 900)
    page.get_by_label("Your score").first.fill("8")
    page.get_by_label("Your comment").first.fill("All is right, but turn_left is yours to define.")
    save("report-student", page)

    page = opened("feedback/Example Student F.html", height=800)
    page.get_by_text("Why?").first.click()
    save("report-feedback", page)
