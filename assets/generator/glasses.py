"""Real-size tinted glasses. The origin is landmark 43, the bridge of the nose."""

from pathlib import Path

import numpy as np

from .curves import Array, array, resample, smoothstep, spline
from .mesh import GLASS, GLOSSY, METAL, Mesh, ball, grid, rounded, tube
from .model import Model
from .pack import Pack

FRAME, GOLD = "#d8284f", "#ffd36e"
LENS_CENTRE = array((3.6, -0.35))
RIM = spline([(0.95, 0.3), (1.6, 1.45), (3.6, 1.9), (5.75, 1.7), (6.4, 0.5), (5.75, -1.7),
              (3.8, -2.7), (1.7, -1.85)], closed=True, steps=6)


def _wrapped(points: Array, lift: float = 0) -> Array:
    """The front curves round the face, and leans in towards the cheeks."""
    x, y = points[..., 0], points[..., 1]
    return np.stack([x, y, 0.65 + lift - 0.022 * x * x + 0.08 * y], axis=-1)


def _lens() -> Mesh:
    rings = LENS_CENTRE + np.linspace(0, 1, 4)[:, None, None] * (RIM - LENS_CENTRE)
    lens = grid(_wrapped(rings), "#ffdcc8", facing=(0, 0, 1))
    return lens.painted("#b07cc4", (lens.positions[:, 1] + 2.2) / 4).made_of(GLASS)


def _half() -> list[Mesh]:
    upswept = smoothstep(3, 8, RIM[:, 0] + 1.2 * RIM[:, 1])
    rim = tube(_wrapped(RIM), np.column_stack([0.23 + 0.17 * upswept, 0.25 + 0 * upswept]), FRAME)
    hinge = tube(_wrapped(spline([(5.7, 1.35), (6.4, 1.4), (7.15, 1.55)], steps=5)),
                 0.47 * rounded(11), FRAME)
    path = resample(spline([(6.8, 1.35, -0.2), (7.4, 1.25, -2.5), (7.8, 0.9, -6),
                            (7.8, 0.55, -8.4), (6.6, -0.3, -10.6)]), 24)
    height = np.linspace(0.42, 0.2, 24) * rounded(24, 0.1)
    temple = tube(path, np.column_stack([height, 0.18 * rounded(24, 0.1)]), FRAME, front=(1, 0, 0))
    rivet = ball((0.24, 0.14, 0.1), GOLD, 10).placed(_wrapped(array((6.55, 1.42)), 0.44))
    return [*(part.made_of(GLOSSY) for part in (rim, hinge, temple)),
            rivet.made_of(METAL), _lens()]


def build(assets: Path) -> None:
    bridge = tube(_wrapped(spline([(-1.15, 0.55), (0, 0.95), (1.15, 0.55)], steps=5)), 0.25, FRAME)
    model = Model([bridge.made_of(GLOSSY),
                   *(mesh.on_side(side) for side in (1, -1) for mesh in _half())])
    pack = Pack(assets, "glasses", "Cherry glasses")
    pack.model("3dModel", "glasses", model, facePos=43)
    pack.finish(model.draw_icon)
