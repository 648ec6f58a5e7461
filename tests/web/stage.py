"""A visitor's hands and eyes on the board. Places are measured in fields from its top left corner."""

from playwright.sync_api import expect

PIXEL = """(svg, [x, y]) => {
  const pixel = new DOMPoint(100 * x, 100 * y).matrixTransform(svg.getScreenCTM());
  return [pixel.x, pixel.y];
}"""


class Stage:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.board = self.page.get_by_role("application", name="Board")
        self.robots, self.caption = self.board.locator(".robot"), self.page.locator(".board-caption")

    def play_in(self, world, program):
        """In the playground, ready to run."""
        self.visitor.go("playground")
        for name, text in (("own.map", world), ("own.rob", program)):
            self.visitor.send("open", path=self.visitor.send("upload", name=name, content=text))
        self.press("Watch the run")
        self.visitor.until("!page.world_editor && page.playback.length")
        return self

    def button(self, name):
        return self.page.get_by_role("main").get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def choose(self, name):
        self.press("More for the board")
        self.page.get_by_role("menuitem", name=name).click()

    def pixel(self, x, y):
        return self.board.locator("svg").first.evaluate(PIXEL, [x, y])

    @property
    def cell(self):
        """Measured in one go, since the camera may follow a robot meanwhile."""
        return self.board.locator("svg").first.evaluate("(svg) => 100 * svg.getScreenCTM().a")

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.pixel(x, y))

    def drag(self, *places):
        first, *others = (self.pixel(*place) for place in places)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for pixel in others:
            self.page.mouse.move(*pixel, steps=4)
        self.page.mouse.up()

    def touch(self, *moments):
        """Each moment has a place for each finger."""
        session = self.page.context.new_cdp_session(self.page)
        pixels = [[dict(zip("xy", self.pixel(*place), strict=True)) for place in moment] for moment in moments]
        for kind, points in zip(["Start", *["Move"] * (len(moments) - 1), "End"], [*pixels, []], strict=True):
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        session.detach()

    def has_robot_at(self, x, y, robot=0):
        style = f"translate({100 * x:g}px, {100 * y:g}px)"
        expect(self.robots.nth(robot).and_(self.page.locator(f'[style*="{style}"]'))).to_be_attached()

    def is_announced(self, words):
        expect(self.page.locator("#announced")).to_contain_text(words)
