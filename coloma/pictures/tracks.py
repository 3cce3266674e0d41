"""Rows of spaces, of which the first few may be filled."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.pictures.canvas import INK, WHITE, Canvas, Item, Style, set_lines

_PITCH, _WIDEST, _MOST_DRAWN = 42, 12, 120


def draw_tracks(tracks: Sequence[Item]) -> Canvas:
    title, note = Style(17, serif=True), Style(15)
    left = min(150, max(title.width(track.title) for track in tracks)) + 30
    across = min(_WIDEST, max(1, *(track.spaces for track in tracks)))
    notes = min(210, max(note.width(track.text) for track in tracks))
    counts = [max(0, min(track.spaces, _MOST_DRAWN)) for track in tracks]
    heights = [max(1, -(-count // across)) * _PITCH + 12 for count in counts]
    canvas = Canvas(left + across * _PITCH + notes + (40 if notes else 24), sum(heights) + 24)
    top = 12
    for track, count, height in zip(tracks, counts, heights, strict=True):
        paint, middle = track.paint, top + height / 2
        if count:
            width = min(count, across) * _PITCH + 6
            canvas.rect(left, top + 3, width, height - 6, paint.light, paint.dark, radius=24)
        canvas.lines(set_lines([(track.title, title)], left - 29, height), left - 12, middle, "end")
        for space in range(count):
            x, y = left + 24 + space % across * _PITCH, top + 27 + space // across * _PITCH
            if space < track.filled:
                canvas.circle(x, y, 17, paint.dark, INK)
                canvas.icon(track.icon, x, y, 24, WHITE)
            else:
                canvas.circle(x, y, 17, WHITE, paint.dark, stroke_dasharray="3 4")
        if track.text:
            lines = set_lines([(track.text, note)], notes + 1, height)
            canvas.lines(lines, left + across * _PITCH + 22, middle, "start")
        top += height
    return canvas
