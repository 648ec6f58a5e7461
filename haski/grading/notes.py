"""What there is to say about one student."""

from typing import NamedTuple

from haski.messages import Text


class Remark(NamedTuple):
    code: str  # its kind; docs/grading.md lists them, and scripts rely on them
    text: Text
    needs_eye: bool = True  # whether the mark may not be what the student deserves
    tasks: tuple[str, ...] = ()  # whose scores it is about; once the teacher has set those, it needs no eye
