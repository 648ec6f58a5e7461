import pytest

from haski.tasks.course import course_folders
from haski.tasks.loading import load_task


@pytest.fixture(scope="session", params=course_folders(), ids=lambda folder: folder.name)
def task(request):
    """Each task of the course in turn."""
    return load_task(request.param)
