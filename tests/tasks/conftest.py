import pytest

WALK = "main = While front_free go_forward"


@pytest.fixture
def task_folder(tmp_path):
    """Writes a task whose solution, unless `files` replaces it or sets it to None, walks to the wall."""

    def write(settings, files=None, name="walk"):
        everything = {"task.toml": settings, "task.md": "Walk to the wall.", "solution.rob": WALK} | (files or {})
        for file, content in everything.items():
            if content is not None:
                path = tmp_path / name / file
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write
