"""Moved to `haski.world.scene`."""

from haski.world.scene import Scene as Scene
