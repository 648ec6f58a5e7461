"""Which calls and `Repeat`s are small enough to be spelt out in the table, where they cost no time.

The choice depends on the program alone, so a run is the same whatever the table has learnt so far.
"""

from collections.abc import Mapping

from haski.language.program import Call, Node, Repeat

LARGEST_FOLD = 256  # nodes, once spelt out


class Folding:
    """`node in folding`, for a call or a `Repeat`. Each is measured when a robot first comes to it."""

    def __init__(self, bodies: Mapping[str, Node], growth: int) -> None:
        """The program may grow to `growth` times its size."""
        self._bodies, self._largest = bodies, min(LARGEST_FOLD, growth)
        self._known: dict[str | Repeat, bool] = {}

    def __contains__(self, node: Call | Repeat) -> bool:
        key = node.name if isinstance(node, Call) else node
        if key not in self._known:
            self._known[key] = self._is_small(node)
        return self._known[key]

    def _is_small(self, whole: Node) -> bool:
        size, waiting = 0, [(whole, 1)]  # each node with how often it would be spelt out
        while waiting and size + len(waiting) <= self._largest:
            node, times = waiting.pop()
            if isinstance(node, Call):
                if node is not whole and isinstance(whole, Call) and node.name == whole.name:
                    return False
                waiting.append((self._bodies[node.name], times))
            else:
                times *= max(1, node.times) if isinstance(node, Repeat) else 1
                waiting += [(part, times) for part in node.parts]
            size += times
        return size + len(waiting) <= self._largest
