"""Draws the pictures of docs/grading.md: `python docs/pictures/make_grading.py`. It needs `chromium` on PATH."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
PAGES = {"grading-report": ("report.html", 1100), "grading-feedback": ("feedback/Example Student E.html", 985)}
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

with tempfile.TemporaryDirectory() as marks, sync_playwright() as playwright:
    grade = ["grade", HERE.parents[1] / "examples/class/handed-in", "--task", "gold", "--task", "maze", "-o", marks]
    subprocess.run([sys.executable, "-m", "haski", *grade], check=True)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
    for name, (file, height) in PAGES.items():
        page = browser.new_page(viewport={"width": 1150, "height": height})
        page.goto(Path(marks, file).as_uri())
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)
