"""A run as a saved picture."""

from haski.drawing.pictures import GifFrame, check_picture_name, save_picture
from haski.engine.scenes import RunScenes
from haski.engine.timeline import Timeline
from haski.files import FilePath
from haski.messages import Text


def save_run_picture(path: FilePath, timeline: Timeline) -> None:
    """As a `.png`, the final world with trails; as a `.gif`, the whole run, thinned."""
    check_picture_name(path)
    ticks, scenes = timeline.compute_all().ticks, RunScenes(timeline)

    def frame_at(moment: float) -> GifFrame:
        return GifFrame(scenes.scene_at(moment), Text("Tick {done:,} of {length:,}", done=int(moment), length=ticks))

    save_picture(path, frame_at, ticks, glide=True)
