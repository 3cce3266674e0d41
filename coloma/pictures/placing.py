"""Find places for the nodes of a graph that have been given none."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping, Sequence

Point = tuple[float, float]
Links = Mapping[str, Sequence[str]]

_LINK_LENGTH = 1.6
_CLEARANCE = (1.45, 0.95)
"""The least distance between two nodes, across or down."""
_WORK = 400_000


def place_nodes(links: Links, given: Mapping[str, Point]) -> dict[str, Point]:
    """Given places are kept. `links` run both ways. The same graph gets the same places."""
    free = [node for node in links if node not in given]
    places = dict(given)
    hops = {node: _hops(node, links) for node in free}
    for number, node in enumerate(free):
        turn, reach = number * 2.4, _LINK_LENGTH * math.sqrt(number + 1)
        places[node] = reach * math.cos(turn), reach * math.sin(turn)
    for _ in range(min(300, _WORK // max(1, len(free) * len(places)))):
        for node in free:
            places[node] = _relaxed(node, places, hops[node])
    settled = dict(given)
    for node in free:
        settled[node] = _nearest_clear(places[node], list(settled.values()))
    return settled


def _hops(start: str, links: Links) -> dict[str, int]:
    hops, queue = {start: 0}, deque([start])
    while queue:
        node = queue.popleft()
        for other in links[node]:
            if other not in hops:
                hops[other] = hops[node] + 1
                queue.append(other)
    return hops


def _relaxed(node: str, places: Mapping[str, Point], hops: Mapping[str, int]) -> Point:
    """One step of stress majorisation: distances on the page follow distances in the graph."""
    x, y = places[node]
    sum_x = sum_y = total = 0.0
    unconnected = max(hops.values()) + 2
    for other, (ox, oy) in places.items():
        if other != node:
            wanted = _LINK_LENGTH * hops.get(other, unconnected)
            stretch = wanted / (math.hypot(x - ox, y - oy) or 1)
            weight = wanted**-2
            sum_x += weight * (ox + (x - ox) * stretch)
            sum_y += weight * (oy + (y - oy) * stretch)
            total += weight
    return (sum_x / total, sum_y / total) if total else (x, y)


def _nearest_clear(wanted: Point, taken: Sequence[Point]) -> Point:
    step = 0
    while True:
        reach = 0.15 * math.sqrt(step)
        x, y = wanted[0] + reach * math.cos(step * 2.4), wanted[1] + reach * math.sin(step * 2.4)
        if all(abs(x - ox) >= _CLEARANCE[0] or abs(y - oy) >= _CLEARANCE[1] for ox, oy in taken):
            return x, y
        step += 1 + step // 50
