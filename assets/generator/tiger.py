"""Tiger face paint: two masks, one multiplied so that the skin's own shading shows through."""

from functools import partial
from pathlib import Path

from .canvas import Canvas, faded, linear
from .curves import brush, ellipse, join, spline, symmetric
from .pack import TEMPLATE, Art, Pack

ORANGE, BLACK, WHITE = "#ff9420", "#2a1512", "#fffaf2"
# On the picture-right half: points along each stripe, and its widths.
STRIPES = (
    ([(0, -5.6), (0.8, -5.95), (1.9, -5.9)], (0.55, 0.4, 0)),
    ([(0, -6.6), (1.2, -7), (3, -6.6)], (0.6, 0.45, 0)),
    ([(0, -7.6), (0.9, -7.95), (2.1, -7.8)], (0.5, 0.35, 0)),
    ([(6.6, -1.4), (5.3, -0.8), (3.2, -0.85)], (0.1, 0.75, 0.4, 0)),
    ([(6.6, 0.5), (5.3, 1), (3.5, 0.65)], (0.1, 0.85, 0.45, 0)),
    ([(6.2, 2.6), (5.3, 2.75), (4.1, 2.25)], (0.1, 0.7, 0.35, 0)),
    ([(5.3, 4.7), (4.6, 4.6), (3.8, 4.1)], (0.1, 0.55, 0.3, 0)),
    ([(0, -1.9), (0.4, -2), (0.85, -1.85)], (0.25, 0.2, 0)),
    ([(0, -1.2), (0.45, -1.3), (0.95, -1.1)], (0.25, 0.2, 0)),
)


def _coat(canvas: Canvas, _phase: float) -> None:
    # Many thin coats, each a little smaller, fade the paint out before the mesh's edge.
    outline = spline(symmetric([(0, -9.3), (3.8, -8.4), (6.2, -5.6), (6.8, -1), (6.3, 3.4),
                                (4, 7), (0, 8.5)])[:-1], closed=True)
    for coat in range(16):
        canvas.fill(outline * (1 - coat * 0.011, 1 - coat * 0.016), faded("#ffb63c", 0.14))
    for side in (1, -1):
        with canvas.moved(scale=(side, 1)):
            for points, widths in STRIPES:
                canvas.fill(brush(spline(points), widths), BLACK)
    canvas.fill(brush(spline([(0, -8.6), (0, -4)]), (0, 0.5, 0.45, 0)), BLACK)


def _markings(canvas: Canvas, _phase: float) -> None:
    canvas.glow((0, 6.6), (2.8, 1.6), WHITE)
    for side in (1, -1):
        with canvas.moved(scale=(side, 1)):
            patch = spline([(1.5, -2.9), (2.3, -3.95), (3.9, -4.05), (5.6, -3.9), (4.9, -2.4),
                            (3.4, -1.6), (2, -1.8)], closed=True)
            canvas.airbrush(patch, WHITE, 0.6, closed=True)
            canvas.fill(patch, faded(WHITE, 0.85))
            liner = spline([(1.3, -1.7), (1.9, -2.7), (3.2, -3.25), (4.4, -2.95), (5.6, -3.5)])
            canvas.fill(brush(liner, (0, 0.35, 0.35, 0.45, 0)), BLACK)
            pad = join(spline([(-0.02, 1.6), (1.7, 1.2), (3.1, 2.1), (3.4, 3.4), (2.6, 4.15)]),
                       spline([(2.45, 4.15), (1.6, 3.7), (-0.02, 3.6)]))
            canvas.airbrush(pad[:48], WHITE, 0.7)
            canvas.fill(pad, faded(WHITE, 0.92))
            for dot in ((1.2, 2.55), (1.9, 2.3), (1.85, 2.95), (2.55, 2.8), (2.5, 3.4)):
                canvas.fill(ellipse(dot, 0.11), BLACK)
    lip = spline(symmetric([(2.7, 4.05), (1.7, 3.85), (0.7, 3.65), (0, 3.55)]))
    canvas.fill(brush(lip, (0.05, 0.55, 0.7, 0.55, 0.05)), BLACK)
    canvas.stroke([(0, 1.8), (0, 3.4)], BLACK, 0.22)
    nose = spline(symmetric([(0, 0.1), (1.1, 0.15), (1.7, 0.7), (1.05, 1.55), (0, 2.1)])[:-1],
                  closed=True)
    canvas.fill(nose, linear((0, 0), (0, 2), "#ff9aa2", "#e0566e"))
    canvas.stroke(nose, BLACK, 0.18, closed=True)


def _ear(side: int, canvas: Canvas, _phase: float) -> None:
    with canvas.moved(scale=(side, 1)), canvas.moved((5.5, 2.5), 34):
        outline = spline([(-2.5, 0.5), (-2.45, -1.9), (-1.1, -3.7), (0.9, -3.8), (2.4, -2),
                          (2.5, 0.5), (0, 0.2)], closed=True)
        with canvas.inside(outline):
            canvas.wash(linear((0, -4), (0, 1), "#ffb04a", "#f07f18"))
            canvas.stroke(outline[12:49], BLACK, 1)
            canvas.fill(ellipse((0, -0.5), (1.45, 2)), WHITE)
            canvas.glow((0, -0.3), (1.3, 1.9), "#f58a96")
        canvas.stroke(outline, BLACK, 0.16, closed=True)


def _icon(canvas: Canvas) -> None:
    with canvas.moved((0, 0.13), scale=(0.115, 0.095)):
        for side in (1, -1):
            with canvas.moved((side * -1.1, -8.5)):
                _ear(side, canvas, 0)
        canvas.fill(ellipse((0, -0.2), (7.1, 8.8)), ORANGE)
        _coat(canvas, 0)
        _markings(canvas, 0)
        for side in (1, -1):
            canvas.fill(ellipse((side * 3.1, -2.5), (0.65, 0.8)), BLACK)


def build(assets: Path) -> None:
    pack = Pack(assets, "tiger", "Tiger")
    pack.layer("mask", "coat", Art(_coat, TEMPLATE, 25.6), blend="multiply")
    pack.layer("mask", "markings", Art(_markings, TEMPLATE, 25.6), opacity=0.92)
    for dirname, side in (("left_ear", -1), ("right_ear", 1)):
        art = Art(partial(_ear, side), (7 * side - 4.5, -2.5, 9, 8))
        pack.sticker(dirname, art, "crown", (1, 31), occluded=True)
    pack.finish(_icon)
