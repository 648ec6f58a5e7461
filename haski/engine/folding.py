"""Which calls and `Repeat`s are small enough to be spelt out in the table, where they cost no time.

The choice depends on the program's text alone, so a run is the same whatever the table has learnt so far.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from math import inf

from haski.language.program import Call, Node, Repeat

LARGEST_FOLD = 256  # nodes, once spelt out


def foldable(bodies: Mapping[str, Node], room: int) -> set[Node]:
    """The calls and `Repeat`s to spell out, so that the program has about `room` places at most."""
    nodes = {name: list(_walk(body)) for name, body in bodies.items()}
    largest = min(LARGEST_FOLD, room // sum(map(len, nodes.values())))
    sizes: dict[str, float] = {}
    folded: set[Node] = set()

    def measure(node: Node) -> float:
        if isinstance(node, Call):
            size = 1 + sizes.get(node.name, inf)
        elif isinstance(node, Repeat):
            size = max(1, node.times) * (1 + measure(node.body))
        else:
            return 1 + sum(map(measure, node.parts))
        if size > largest:
            return inf
        folded.add(node)
        return size

    callees_first = TopologicalSorter(
        {name: [node.name for node in inside if isinstance(node, Call)] for name, inside in nodes.items()}
    )
    with suppress(CycleError):  # recursion never becomes ready, and so keeps its infinite size
        callees_first.prepare()
    while ready := callees_first.get_ready():
        sizes.update((name, measure(bodies[name])) for name in ready)
        callees_first.done(*ready)
    for name in bodies.keys() - sizes.keys():
        measure(bodies[name])
    return folded


def _walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.parts
