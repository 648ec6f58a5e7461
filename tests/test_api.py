import pickle
from pathlib import Path

import pytest

import haski

SOLUTION = Path(haski.__file__).parent / "course/maze/solution.rob"


def test_the_manual_lists_exactly_what_is_public():
    manual = (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8")
    assert all(f"`{name}" in manual and getattr(haski, name) for name in haski.__all__)


def test_a_result_can_be_written_read_and_run_on(tmp_path):
    step = haski.parse_program("main = take_item &> go_forward")
    result = haski.run(haski.parse_map("S(3,1) R(0,0,1) I(0,2) I(1,1)"), step)
    haski.write_map(result.world, tmp_path / "end.map")
    result = haski.run(haski.read_map(tmp_path / "end.map"), step)
    assert (result.outcome, result.ticks, result.items) == ("finished", 2, {0: 1})
    assert result.robots == (haski.RobotResult(field=2, facing=1, carrying=2, steps=2, misses=0),)


def test_the_one_exception_carries_diagnostics_even_between_processes():
    with pytest.raises(haski.HaskiError) as raised:
        haski.parse_program("main =\n  go_foward", name="mine.rob")
    (note,) = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (note.severity, note.file, note.line, note.column) == ("error", "mine.rob", 2, 3)
    assert str(raised.value).startswith("mine.rob:2:3: error:")


def test_wrong_arguments():
    world, program = haski.parse_map("R(0,0,1)"), haski.parse_program("main = do_nothing")
    with pytest.raises(TypeError, match="read_program"):
        haski.run(world, "main = do_nothing")
    with pytest.raises(haski.HaskiError, match="max_ticks"):
        haski.run(world, program, max_ticks=-1)
    with pytest.raises(haski.HaskiError, match="256 KB"):
        haski.parse_program("main = do_nothing --" + "é" * 140_000)


def test_check_takes_programs_or_files(tmp_path):
    assert haski.check("maze", SOLUTION) == haski.check("maze", haski.read_program(SOLUTION))
    assert haski.check("maze", SOLUTION).passed
    (tmp_path / "broken.rob").write_text("main = (")
    verdict = haski.check("maze", tmp_path / "broken.rob")
    assert isinstance(verdict, haski.Verdict)
    assert (verdict.passed, verdict.score, verdict.diagnostics[0].severity) == (False, 0, "error")
