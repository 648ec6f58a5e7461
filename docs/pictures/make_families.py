"""Draws the pictures of docs/families.md: `python docs/pictures/make_families.py`."""

from pathlib import Path

from PIL import Image

from haski.drawing.pictures import GifFrame, save_side_by_side
from haski.tasks.families import FAMILIES
from haski.tasks.families.recipes import FamilyVariety
from haski.tasks.families.sampling import choosing_worlds
from haski.tasks.slices import finished
from haski.world.scene import Scene

for name, family in FAMILIES.items():
    defaults = {key: setting.options(setting.default) for key, setting in family.settings.items()}
    worlds, _ = finished(choosing_worlds(FamilyVariety(family, defaults), count=100, seed=0))
    shown = {"The smallest": worlds[0], "One in between": worlds[len(worlds) * 3 // 4], "The largest": worlds[-1]}
    path = Path(__file__).with_name(f"family-{name}.png")
    save_side_by_side(path, [[GifFrame(Scene(world), caption) for caption, (_, world) in shown.items()]])
    Image.open(path).quantize(64, dither=Image.Dither.NONE).save(path, optimize=True)
