"""Small things that both the overview and a task's page draw."""

from random import Random

from pygame import Rect

from haski.drawing.board import draw_board
from haski.drawing.shapes import blit_centred, disc
from haski.drawing.themes import Colour, robot_colour
from haski.drawing.view import Camera
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import draw_icon
from haski.world.scene import Point, Scene

CONFETTI_SECONDS = 2.2


def draw_badge(ui: Ui, centre: Point, icon: str, colour: Colour, size: float = 22) -> None:
    blit_centred(ui.surface, disc(ui.px(size), colour), centre)
    draw_icon(ui, icon, centre, ui.theme.on_accent, size * 0.68)


def draw_small_scene(ui: Ui, box: Rect, scene: Scene) -> None:
    with ui.clipped(ui.inset(box, -4)):  # the numbers on a small robot reach over the border
        draw_board(ui.surface, Camera().view(scene.world, box, ui.px(30)), scene, ui.theme)


def draw_progress_bar(ui: Ui, box: Rect, solved: int, tasks: int) -> None:
    track = Rect(box.x, box.centery - ui.px(4), box.width, ui.px(8))
    ui.box(track, ui.theme.outline, 4)
    if solved:
        ui.box(Rect(track.topleft, (max(track.height, track.width * solved // tasks), track.height)), ui.theme.good, 4)


def draw_confetti(ui: Ui, origin: Point, age: float) -> None:
    """A burst from one place, as it is that many seconds later."""
    chance = Random(0)
    for number in range(70):
        across, up, size = chance.uniform(-120, 520), chance.uniform(350, 900), chance.uniform(6, 12)
        place = origin[0] + ui.px(across * age), origin[1] + ui.px((450 * age - up) * age)
        blit_centred(ui.surface, disc(ui.px(size), robot_colour(number)), place)
