"""Makes browser.png. It needs the extra `web`, and Chromium: `python docs/pictures/make_browser.py`."""

import io
import shutil
from pathlib import Path
from threading import Thread

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from haski.tasks.course import COURSE
from haski.web.building.site import build
from haski.web.serving import SiteServer

LAPTOP, PHONE, HEIGHT, GAP, CORNER = 1366, 390, 720, 24, 20  # pixels


def press(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def write(page: Page, task: str, program: str) -> None:
    page.evaluate("(task) => haski.go(`task=${task}`)", task)
    page.wait_for_function("(task) => haski.state.writing?.path.endsWith(`${task}.rob`)", arg=task)
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.insert_text(program)


def solve(page: Page, task: str) -> None:
    write(page, task, (COURSE / task / "solution.rob").read_text(encoding="utf-8").rstrip())
    press(page, "Check")
    page.get_by_text("Solved!", exact=True).wait_for()


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    with SiteServer(0) as server, sync_playwright() as playwright:
        server.files = build(None, "en", print).files(offline=False)
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": LAPTOP, "height": HEIGHT}, reduced_motion="reduce")
        page.goto(server.url)
        page.wait_for_function("() => haski.state.python === 'ready'", timeout=120_000)
        for task in ("first-steps", "snail", "parcel", "slalom", "collect", "lanterns"):
            solve(page, task)
        press(page, "End", "Memory")
        laptop = picture(page)

        write(page, "mushrooms", "main = go_forward")
        page.set_viewport_size({"width": PHONE, "height": HEIGHT})
        page.emulate_media(color_scheme="dark")
        press(page, "IfThen", "field_has_item")
        phone = picture(page)

    both = Image.new("RGBA", (LAPTOP + GAP + PHONE, HEIGHT))
    for left, part in ((0, laptop), (LAPTOP + GAP, phone)):
        mask = Image.new("L", part.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *part.size), CORNER, fill=255)
        both.paste(part, (left, 0), mask)
    both.save(Path(__file__).with_name("browser.png"), optimize=True)


if __name__ == "__main__":
    main()
