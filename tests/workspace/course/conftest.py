import pytest

from tests.workspace.course.student import WALK, put


@pytest.fixture
def task(tmp_path):
    """Writes a teacher's task, and gives its folder."""
    return lambda name="walk", files=WALK: put(tmp_path / "tasks" / name, files)
