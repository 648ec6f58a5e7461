from random import Random

import pytest
from PIL import Image

import haski
from haski.drawing.pictures import MOST_FRAMES
from haski.drawing.runs import save_run_picture
from haski.engine.run import Run
from haski.engine.scenes import RunScenes
from haski.engine.timeline import Timeline


def timeline_of(map_text, program):
    timeline = Timeline(Run(haski.parse_map(map_text), [haski.parse_program(program)]))
    timeline.compute_all()
    return timeline


def test_trails_are_the_same_whichever_way_one_comes_to_a_tick(monkeypatch):
    robots = "".join(f"R({field},0,{field % 4})" for field in range(8))
    timeline = timeline_of("S(4,3)" + robots, "main = Repeat 9 (Repeat 3 go_forward &> turn_right)")
    expected = [*map(RunScenes(timeline).trails_at, range(timeline.ticks + 1))]
    monkeypatch.setattr("haski.engine.scenes.KEEP_EVERY", 5)
    film = RunScenes(timeline)
    for tick in Random(0).choices(range(timeline.ticks + 1), k=60):
        assert film.trails_at(tick) == expected[tick]
    assert not any(map(any, film.trails_at(0))) and all(map(any, film.trails_at(timeline.ticks)))


def test_between_two_ticks_a_robot_is_between_two_fields():
    scene = RunScenes(timeline_of("R(0,0,1)", "main = go_forward")).scene_at(0.5)
    assert scene.poses[0][:3] == (1, 0.5, 90)


def test_a_png_shows_the_end_with_the_trail(tmp_path):
    programs = {"trail": ("R(0,0,1)", "main = Repeat 2 go_forward"), "none": ("R(2,0,1)", "main = Repeat 2 do_nothing")}
    for name, (robot, program) in programs.items():
        save_run_picture(tmp_path / f"{name}.PNG", timeline_of(f"S(3,1) {robot}", program))
    trail, none = (Image.open(tmp_path / f"{name}.PNG") for name in programs)
    middle, robot = (trail.width // 2, 38), (trail.width // 2 + 58, 38)
    assert trail.getpixel(middle) != none.getpixel(middle)
    assert trail.getpixel(robot) == none.getpixel(robot) != none.getpixel(middle)


@pytest.mark.parametrize(("ticks", "fewest"), [(0, 1), (3, 4), (5000, 100)])
def test_a_gif_shows_the_whole_run_thinned(tmp_path, ticks, fewest):
    save_run_picture(tmp_path / "run.gif", timeline_of("S(1,1) R(0,0,1)", f"main = Repeat {ticks} turn_right"))
    with Image.open(tmp_path / "run.gif") as film:
        assert fewest <= film.n_frames <= MOST_FRAMES + 1


def test_another_kind_of_picture_is_refused(tmp_path):
    with pytest.raises(haski.HaskiError, match=r"\.png"):
        save_run_picture(tmp_path / "run.jpg", timeline_of("R(0,0,1)", "main = go_forward"))
