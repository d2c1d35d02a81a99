"""Effects on the camera picture: a beauty look, a funny face, a face in a hole and a background."""

import math
from pathlib import Path

import numpy as np

from .canvas import Canvas, linear, radial
from .curves import array, brush, ellipse, smoothstep, spline
from .motifs import sparkle
from .pack import Art, Pack

SKIN, INK = "#f6c9a5", "#4a2a22"
CUBE_SIDE = 9


def _warm_cube() -> bytes:
    """A little more contrast, with warm highlights."""
    steps = np.linspace(0, 1, CUBE_SIDE)
    colours = array([(red, green, blue) for blue in steps for green in steps for red in steps])
    curved = colours + 0.15 * (smoothstep(0, 1, colours) - colours)
    warm = curved + curved * (1 - curved) * (0.07, 0.01, -0.05)
    rows = (" ".join(f"{value:.4f}" for value in row) for row in warm)
    return "\n".join(['TITLE "Warm"', f"LUT_3D_SIZE {CUBE_SIDE}", *rows, ""]).encode()


def _beauty_icon(canvas: Canvas) -> None:
    lips = spline([(-0.8, 0.1), (-0.3, -0.28), (0, -0.18), (0.3, -0.28), (0.8, 0.1), (0.35, 0.5),
                   (-0.35, 0.5)], closed=True)
    canvas.fill(lips, linear((0, -0.3), (0, 0.5), "#d23a5a", "#f06a80"))
    canvas.fill(brush(spline([(-0.75, 0.1), (0, 0.1), (0.75, 0.1)]), (0, 0.08, 0)), "#8c1c38")
    with canvas.moved((0.55, -0.6), scale=0.35):
        sparkle(canvas)


def _beauty(assets: Path) -> None:
    pack = Pack(assets, "beauty", "Beauty")
    pack.write("warm.cube", _warm_cube())
    pack.nodes += [
        {"type": "smooth", "strength": 0.7},
        {"type": "makeup", "region": "lips", "tint": "#c8485a", "gloss": 0.4, "strength": 0.6},
        {"type": "makeup", "region": "cheeks", "strength": 0.45},
        {"type": "makeup", "region": "eyeshadow", "strength": 0.4},
        {"type": "makeup", "region": "eyeliner", "strength": 0.5},
        {"type": "reshape", "eyes": 0.25, "slim": 0.3},
        {"type": "lut", "file": "warm.cube"}]
    pack.finish(_beauty_icon)


def _funny_icon(canvas: Canvas) -> None:
    canvas.fill(ellipse((0, 0), (0.85, 0.9)), SKIN)
    for side in (1, -1):
        canvas.fill(ellipse((side * 0.38, -0.2), 0.34), "#ffffff")
        canvas.fill(ellipse((side * 0.3, -0.15), 0.15), INK)
    canvas.stroke(ellipse((0, 0.3), (0.5, 0.3), 20, 160), INK, 0.08)


def _funny(assets: Path) -> None:
    pack = Pack(assets, "funny", "Funny face")
    warps = [{"facePos": "leftEye", "radius": 0.034, "bulge": 0.8},
             {"facePos": "rightEye", "radius": 0.034, "bulge": 0.8},
             {"facePos": 84, "radius": 0.03, "pullX": -0.007, "pullY": -0.006},
             {"facePos": 90, "radius": 0.03, "pullX": 0.007, "pullY": -0.006},
             {"facePos": "forehead", "radius": 0.1, "bulge": 0.3}]
    pack.nodes.append({"type": "reshape", "nose": -1, "chin": -1, "slim": 1, "warps": warps})
    pack.finish(_funny_icon)


def _flower(canvas: Canvas) -> None:
    """Its middle has a radius of 1."""
    petal = spline([(0, -0.9), (0.3, -1.35), (0, -1.95), (-0.3, -1.35)], closed=True)
    for turn, colours in ((0.5, ("#e08a10", "#f7b520")), (0, ("#f7b520", "#ffe25a"))):
        for index in range(14):
            with canvas.moved(degrees=(index + turn) * 360 / 14):
                canvas.fill(petal, linear((0, -0.9), (0, -1.9), *colours))
    canvas.fill(ellipse((0, 0), (1, 1.08)), radial((0, 0), 1.1, "#a8683a", "#8a4e28", "#4f2a14"))


def _meadow(canvas: Canvas, _phase: float) -> None:
    canvas.wash(linear((0, -5), (0, 5), "#58b4f0", "#cdeeff"))
    canvas.fill(ellipse((-2, 6.2), (6, 3)), "#7cc452")
    canvas.fill(ellipse((3, 6.8), (6, 3)), "#5fae40")


def _sunflower(canvas: Canvas, _phase: float) -> None:
    canvas.stroke(spline([(0, 0), (0.15, 3), (0, 6)]), "#3f8f34", 0.3)
    for side in (1, -1):
        leaf = spline([(0, 3.4), (side * 0.8, 2.7), (side * 1.7, 2.6)])
        canvas.fill(brush(leaf, (0.1, 0.8, 0.6, 0)), "#4fa83e")
    _flower(canvas)


def _sunflower_icon(canvas: Canvas) -> None:
    with canvas.moved(scale=0.5):
        _flower(canvas)


def _hole(assets: Path) -> None:
    pack = Pack(assets, "sunflower", "Sunflower")
    pack.layer("screen", "meadow", Art(_meadow, (-5, -5, 10, 10), 50))
    # Both are pinned to the middle and sized by the width, so they agree on any screen.
    pack.layer("screen", "flower", Art(_sunflower, (-2.5, -6, 5, 12), 110), pin="center")
    pack.nodes.append({"type": "faceCopy", "region": "face", "pin": "center", "ratio": 0.39})
    pack.finish(_sunflower_icon)


def _sunset(canvas: Canvas, _phase: float) -> None:
    canvas.wash(linear((0, -1), (0, 0.25), "#3a4a9c", "#c86a9c", "#ffb070"))
    canvas.glow((0.5, 0.12), (0.6, 0.5), "#ffe9a8")
    canvas.fill(ellipse((0.5, 0.1), 0.13), "#fff6d0")
    canvas.fill([(-1, 0.2), (1, 0.2), (1, 1), (-1, 1)],
                linear((0, 0.2), (0, 1), "#d98078", "#27387c"))
    for row in range(9):
        x, y = 0.5 + 0.04 * math.sin(2.4 * row), 0.23 + 0.045 * row
        canvas.airbrush([(x - 0.1 - 0.01 * row, y), (x + 0.1 + 0.01 * row, y)], "#ffe2a0", 0.025)


def _wings(canvas: Canvas, _phase: float) -> None:
    for side in (1, -1):
        for index in range(9):
            with canvas.moved(scale=(side, 1)), canvas.moved((4, 5), 35 - 11 * index):
                feather = brush(spline([(0, 0), (7, -1.5), (10 + 0.9 * index, -1)]),
                                (2, 3.2, 2.8, 0))
                canvas.fill(feather, linear((0, 0), (16, 0), "#d8cfe8", "#ffffff"))
                canvas.stroke(feather, "#b0a4cc", 0.1, closed=True)


def _background(assets: Path) -> None:
    pack = Pack(assets, "sunset", "Sunset")
    pack.layer("background", "sea", Art(_sunset, (-1, -1, 2, 2), 320))
    pack.sticker("wings", Art(_wings, (-20, -14, 40, 28), 14), "neck", occluded=False,
                 behind="person")
    pack.finish(lambda canvas: _sunset(canvas, 0))


def build(assets: Path) -> None:
    for sample in (_beauty, _funny, _hole, _background):
        sample(assets)
