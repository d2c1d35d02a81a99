"""Pearl earrings that swing, and a bow tie. An earring's origin is the earlobe."""

from pathlib import Path

import numpy as np

from .canvas import Canvas, linear
from .curves import array, ellipse, spline
from .mesh import METAL, Material, Mesh, ball, tube
from .model import Joint, Model
from .pack import Art, Pack

GOLD, PEARL = "#f2c25c", "#fdf3ec"
NACRE = Material("nacre", metallic=0.35, roughness=0.25)
SILK, SILK_LIGHT, SILK_DARK = "#b3204a", "#e8577c", "#6e0f2e"


def _pearl(radius: float, y: float) -> Mesh:
    pearl = ball(radius, PEARL, 24).made_of(NACRE)
    return pearl.painted("#e3b9c4", 0.4 - 0.6 * pearl.normals[:, 1]).placed((0, y, 0))


def _earring() -> Model:
    chain = tube(np.linspace((0, -0.3, 0), (0, -1.9, 0), 3), 0.07, GOLD)
    cap = ball((0.3, 0.2, 0.3), GOLD).placed((0, -1.9, 0))
    drop = [chain.made_of(METAL), cap.made_of(METAL), _pearl(0.72, -2.65)]
    return Model([_pearl(0.4, 0).bound("stud"), *(mesh.bound("drop") for mesh in drop)],
                 {"stud": Joint(None, (0, 0, 0)), "drop": Joint("stud", (0, -0.3, 0)),
                  "end": Joint("drop", (0, -2.65, 0))})


def _bow_tie(canvas: Canvas, _phase: float) -> None:
    wing = spline([(0.3, -0.5), (2.2, -1.6), (4.3, -2), (4.7, 0), (4.3, 2), (2.2, 1.6),
                   (0.3, 0.5)], closed=True)
    for side in (1, -1):
        with canvas.moved(scale=(side, 1)), canvas.inside(wing):
            canvas.wash(linear((0, -2), (0, 2), SILK_LIGHT, SILK, SILK))
            canvas.airbrush(wing, SILK_DARK, 0.6, closed=True)
            for y in (-0.6, 0.7):
                canvas.airbrush(array([(0.6, y / 3), (2.6, y)]), SILK_DARK, 0.4)
    canvas.fill(ellipse((0, 0), (0.85, 0.95)), linear((0, -1), (0, 1), SILK_LIGHT, SILK, SILK_DARK))


def build(assets: Path) -> None:
    earring = _earring()
    pack = Pack(assets, "pearls", "Pearls")
    pack.sticker("bow_tie", Art(_bow_tie, (-5, -2.5, 10, 5)), "neck")
    swing = [{"joint": "drop", "stiffness": 0.3, "damping": 0.3}]
    pack.model("3dModel", "earring", earring, name="left", facePos="leftEarlobe", springs=swing)
    pack.nodes.append(pack.nodes[-1] | {"name": "right", "facePos": "rightEarlobe"})
    pack.finish(earring.draw_icon)
