"""Make looks.png: `python docs/pictures/make_looks.py`."""

from pathlib import Path

import pygame

from haski.drawing.board import draw_board
from haski.drawing.fonts import Font
from haski.drawing.pictures import save_png
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import LIGHT
from haski.drawing.view import View
from haski.world.looks import GOAL_LOOKS, ITEM_LOOKS, Looks
from haski.world.model import Robot, World
from haski.world.scene import Scene

ACROSS, WIDTH, HEIGHT, CELL = 10, 92, 112, 72

items = {name: Scene(World(1, 1, items={0: 1}), looks=Looks(name)) for name in ITEM_LOOKS}
goal = World(1, 1, robots=(Robot(0),))
goals = {name: Scene(World(1, 1), goal=goal, compare=["field"], looks=Looks(goal=name)) for name in GOAL_LOOKS}
sheet = pygame.Surface((ACROSS * WIDTH, 3 * HEIGHT + 76))
sheet.fill(LIGHT.panel)
for key, scenes, top in (("item_look", items, 0), ("goal_look", goals, 2 * HEIGHT + 38)):
    sheet.blit(Font("code", 17).render(key, LIGHT.text), (10, top + 6))
    for number, (name, scene) in enumerate(scenes.items()):
        x, y = number % ACROSS * WIDTH + 10, top + 38 + number // ACROSS * HEIGHT
        sheet.set_clip(x + 5, y + 5, CELL - 10, CELL - 10)  # without the wall all around
        draw_board(sheet, View(1, 1, CELL, x, y), scene, LIGHT)
        sheet.set_clip(None)
        blit_centred(sheet, Font("code", 14).render(name, LIGHT.muted), (x + CELL / 2, y + CELL + 10))
save_png(Path(__file__).with_name("looks.png"), sheet)
