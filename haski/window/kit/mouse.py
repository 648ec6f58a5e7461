"""Mouse events, handed to the spots of the last frame."""

from math import dist

import pygame

from haski.window.kit.keys import is_ctrl
from haski.window.kit.ui import NOWHERE, Drag, Label, Pixel, Pointer, Spot

DOUBLE_CLICK, TIP_DELAY = 0.4, 0.45  # seconds


class Mouse:
    def __init__(self) -> None:
        self.at = NOWHERE
        self.spots: list[Spot] = []
        self._pressed = Pointer(NOWHERE)
        self._pressed_spot: Spot | None = None
        self._clicked: Label | None = None  # the name of the button on which the latest run of clicks began
        self._drag: Drag | None = None
        self._since_press = self._since_move = 0.0
        self._may_tip = False

    @property
    def spot(self) -> Spot | None:
        """The one under the mouse, or the one that is being dragged."""
        if self._drag:
            return self._pressed_spot
        return next((spot for spot in reversed(self.spots) if spot.box.collidepoint(self.at)), None)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    @property
    def tip(self) -> str:
        return str(self.spot.tip) if self._may_tip and self._since_move >= TIP_DELAY and self.spot else ""

    def update(self, seconds: float) -> bool:
        """Whether a tooltip has just become due."""
        before = self.tip
        self._since_press += seconds
        self._since_move += seconds
        return self.tip != before

    def hide_tip(self) -> None:
        self._may_tip = False

    def move(self, at: Pixel) -> None:
        self.at, self._since_move, self._may_tip = at, 0, not self._drag
        if self._drag:
            self._drag(self._pressed._replace(at=at))

    def press(self, at: Pixel, button: int) -> None:
        if self._drag or button > pygame.BUTTON_RIGHT:  # the wheel also comes as buttons 4 and 5
            return
        again = self._since_press < DOUBLE_CLICK and dist(at, self._pressed.at) < 5 and button == self._pressed.button
        self.at, self._since_press, self._may_tip = at, 0, False
        self._pressed = self._pointer()._replace(button=button, clicks=self._pressed.clicks + 1 if again else 1)
        spot = self.spot
        if not again:
            self._clicked = spot.name if spot and spot.click else None
        elif spot and self._clicked not in (None, spot.name):
            spot = None  # whoever clicks a button twice does not mean what the first click has brought up
        self._pressed_spot = spot
        if spot and spot.press:
            self._drag = spot.press(self._pressed)

    def release(self, at: Pixel, button: int) -> None:
        if button != self._pressed.button:
            return
        drag, spot = self._drag, self._pressed_spot
        self.at, self._drag, self._pressed_spot = at, None, None
        if drag:
            drag(self._pressed._replace(at=at, released=True))
        elif spot and spot.click and button == pygame.BUTTON_LEFT and spot.box.collidepoint(at):
            spot.click()

    def let_go(self) -> None:
        """End a drag whose release may go to another window."""
        if self._drag:
            self.release(self.at, self._pressed.button)

    def wheel(self, turns: float) -> None:
        for spot in reversed(self.spots):
            if spot.wheel and spot.box.collidepoint(self.at):
                spot.wheel(self._pointer(), turns)
                return

    def _pointer(self) -> Pointer:
        held = pygame.key.get_mods()
        return Pointer(self.at, shift=bool(held & pygame.KMOD_SHIFT), ctrl=is_ctrl(held))
