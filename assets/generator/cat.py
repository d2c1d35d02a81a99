"""A ginger cat: twitching ears that pop in and swing, a nose with whiskers, and a blush."""

import math
from functools import partial
from pathlib import Path

from .canvas import Canvas, faded, linear
from .curves import brush, ease, ellipse, join, spline, symmetric
from .pack import TEMPLATE, Art, Pack

FUR_LIGHT, FUR, FUR_DARK, LINE = "#ffcb85", "#f9a04a", "#dd7429", "#9c4a22"
CREAM = "#fff6e8"
TWITCH = [(0, 0), (0.05, 13), (0.11, -3), (0.17, 9), (0.27, 0)]


def ear(canvas: Canvas) -> None:
    """The picture-right ear, upright, with the middle of its base at the origin."""
    outline = join(
        spline([(-3, 0.3), (-2.35, -2.2), (-1, -4.5), (0.15, -5.75), (0.75, -5.7), (1.9, -4),
                (2.75, -1.7), (2.95, -0.5)]),
        spline([(2.95, -0.5), (3.15, -0.2), (3.4, 0), (2.95, 0.15)], steps=4),
        spline([(2.95, 0.15), (2.6, 0.75), (0, 0.45), (-2.4, 0.65), (-3, 0.3)]))
    with canvas.inside(outline):
        canvas.wash(linear((-1.5, -5), (1, 1), FUR_LIGHT, FUR, FUR))
        canvas.airbrush(outline, faded(FUR_DARK, 0.7), 1.1, closed=True)
        canvas.glow((0.5, -5.9), (1.7, 1.6), FUR_DARK)
        for x, y in ((-2.9, -1), (-2.45, -2.2), (-1.85, -3.35)):
            stripe = spline([(x, y), (x + 0.55, y + 0.1), (x + 1.05, y + 0.4)])
            canvas.fill(brush(stripe, (0.6, 0.4, 0)), FUR_DARK)
        hollow = spline([(-1.6, 0.1), (-1.1, -2.1), (0.1, -4.2), (0.65, -4.4), (1.6, -2.7),
                         (2.1, 0.1), (0.3, 0.1)], closed=True)
        canvas.stroke(hollow, CREAM, 0.45, closed=True)
        with canvas.inside(hollow):
            canvas.wash(linear((0, -4.5), (0, 0), "#ffbcc4", "#f7849c"))
            canvas.airbrush(hollow, "#e0607e90", 0.8, closed=True)
        for x, tip_x, tip_y in ((-1.1, -0.3, -2.5), (-0.7, 0.7, -2.2), (1.6, 1.5, -1.3),
                                (-0.1, 1.25, -1.3), (0.7, 1.9, -0.5)):
            tuft = spline([(x, 0.7), (x + (tip_x - x) * 0.3, tip_y * 0.45), (tip_x, tip_y)])
            canvas.fill(brush(tuft, (1.3, 0.8, 0)), linear((0, -2), (0, 0.6), "#ffffff", "#ffe6c8"))
    canvas.stroke(outline, LINE, 0.15, closed=True)


def _twitching_ear(side: int, canvas: Canvas, phase: float) -> None:
    twitch = ease(TWITCH, (phase - (0.2 if side < 0 else 0.6)) % 1)
    with canvas.moved(scale=(side, 1)), canvas.moved((4.8, 2), 27 + twitch):
        ear(canvas)


def nose(canvas: Canvas) -> None:
    outline = spline(symmetric([(0, -0.85), (-1, -0.75), (-1.45, -0.25), (-0.85, 0.55),
                                (0, 1.05)])[:-1], closed=True)
    canvas.glow((0, 0.45), (1.9, 1.2), "#8a3a3040")
    canvas.fill(outline, linear((0, -0.9), (0, 1), "#ffb0bd", "#f2688a"))
    canvas.stroke(outline, "#b9466a", 0.11, closed=True)
    canvas.stroke(spline([(-0.85, -0.35), (-0.5, -0.52), (-0.05, -0.55)]), "#ffffffd8", 0.22)


def whiskers(canvas: Canvas, lift: float = 0) -> None:
    for side in (1, -1):
        with canvas.moved(scale=(side, 1)):
            for row, length in ((-1, 5.6), (0, 6), (1, 5.3)):
                with canvas.moved((2.9, 0.9 + 0.55 * row), 13 * row - lift):
                    hair = spline([(0, 0), (length / 2, -0.3), (length, 0)])
                    canvas.fill(brush(hair + (0, 0.07), (0.2, 0.26, 0.06)), "#6b3526b0")
                    canvas.fill(brush(hair, (0.16, 0.2, 0.04)), "#ffffff")
            for x, y in ((1.9, 1), (2.35, 0.55), (2.3, 1.45)):
                canvas.fill(ellipse((x, y), 0.1), "#7d3f2cc0")


def _muzzle(canvas: Canvas, phase: float) -> None:
    whiskers(canvas, 3 * math.sin(2 * math.pi * phase))
    nose(canvas)


def _blush(canvas: Canvas, _phase: float) -> None:
    for side in (1, -1):
        canvas.glow((side * 4.2, 0.6), (2.3, 1.6), "#ff5f8a80")


def _icon(canvas: Canvas) -> None:
    for side in (1, -1):
        with canvas.moved(scale=(side, 1)), canvas.moved((0.42, -0.25), 24, 0.12):
            ear(canvas)
    face = ellipse((0, 0.24), (0.84, 0.68))
    canvas.fill(face, linear((0, -0.4), (0, 0.9), FUR, FUR_LIGHT, CREAM))
    canvas.stroke(face, LINE, 0.025)
    for side in (1, -1):
        canvas.stroke(ellipse((side * 0.36, 0.18), 0.13, 200, 340), LINE, 0.06)
        canvas.stroke(ellipse((side * 0.11, 0.48), 0.11, 10, 170), LINE, 0.035)
    with canvas.moved((0, 0.38), scale=0.105):
        _muzzle(canvas, 0)


def build(assets: Path) -> None:
    pack = Pack(assets, "cat", "Ginger cat")
    pack.layer("mask", "blush", Art(_blush, TEMPLATE, scale=10))
    for dirname, side in (("left_ear", -1), ("right_ear", 1)):
        art = Art(partial(_twitching_ear, side), (6 * side - 4.5, -4, 9, 9), 18, 24, 80)
        pack.sticker(dirname, art, "crown", (1, 31), occluded=True,
                     swing={"pivotX": -0.27 * side, "pivotY": 0.35})
        pack.pop_in()
    pack.sticker("whiskers", Art(_muzzle, (-9.5, -2, 19, 5.5), 20, 10, 100), 46, (1, 31))
    pack.finish(_icon)
