"""Hearts float overhead, a smile brings heart eyes, and a blink twinkles."""

import math
from pathlib import Path

from .canvas import Canvas
from .curves import ease
from .motifs import heart, sparkle
from .pack import TEMPLATE, Art, Pack

# x, y, size, and lead in the cycle.
FLOATERS = ((-8.6, 2.6, 1.3, 0.1), (-6, -0.4, 1.75, 0.55), (-2.5, -2.2, 1.15, 0.85),
            (1, -2.6, 1.9, 0.35), (4.7, -1.3, 1.25, 0.7), (7.9, 1.6, 1.6, 0))


def _floating(canvas: Canvas, phase: float) -> None:
    for index, (x, y, size, lead) in enumerate(FLOATERS):
        turn = 2 * math.pi * (phase + lead)
        with canvas.moved((x, y + 0.45 * math.sin(turn)), 2.6 * x + 7 * math.cos(turn), size):
            heart(canvas, *(("#ff7d9c", "#e81e55") if index % 2 else ("#ffc0d6", "#ff6fa5")))


def _blush(canvas: Canvas, _phase: float) -> None:
    for side in (1, -1):
        with canvas.moved((side * 4.1, 0.8)):
            canvas.glow((0, 0), (2.6, 1.8), "#ff7fa0")
            for x in (-0.7, 0, 0.7):
                canvas.stroke([(x + 0.2, -0.4), (x - 0.2, 0.4)], "#f0507c", 0.16)


def _heart_eyes(canvas: Canvas, phase: float) -> None:
    beat = ease([(0, 2.25), (0.2, 2.65), (0.4, 2.35), (0.6, 2.55), (1, 2.25)], phase)
    for side in (1, -1):
        with canvas.moved((side * 3.2, 0.1), side * 9, beat):
            heart(canvas)


def _twinkle(canvas: Canvas, phase: float) -> None:
    for x, y, size, delay in ((3.6, -1.2, 2.6, 0), (5.6, 1.4, 1.4, 0.2), (5.9, -3.4, 1.1, 0.35)):
        growth = ease([(-0.1, 0), (0.25, 1), (0.65, 0)], phase - delay)
        with canvas.moved((x, y), 50 * (phase - 0.3), size * growth):
            sparkle(canvas)


def _icon(canvas: Canvas) -> None:
    with canvas.moved((-0.15, 0.15), -12, 0.75):
        heart(canvas)
    with canvas.moved((0.58, -0.55), 18, 0.34):
        heart(canvas, "#ffc0d6", "#ff6fa5")


def build(assets: Path) -> None:
    pack = Pack(assets, "hearts", "In love")
    pack.layer("mask", "blush", Art(_blush, TEMPLATE), blend="multiply", opacity=0.7)
    pack.sticker("floating", Art(_floating, (-11, -5.5, 22, 11), 16, 16, 90), "crown",
                 followYaw=False, followPitch=False)
    pack.sticker("heart_eyes", Art(_heart_eyes, (-6.5, -3, 13, 6), 18, 8, 70), [52, 55, 58, 61],
                 trigger="smile", triggerMode="hold", fadeIn=150, fadeOut=250)
    pack.sticker("twinkle", Art(_twinkle, (0, -5, 8, 8), 16, 10, 60), "rightEye",
                 trigger="blink", triggerMode="once", isloop=0, blend="add")
    pack.finish(_icon)
