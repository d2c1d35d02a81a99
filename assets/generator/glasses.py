"""Real-size tinted glasses. The origin is landmark 43, the bridge of the nose."""

from pathlib import Path

import numpy as np

from .curves import Array, array, resample, smoothstep, spline
from .mesh import UNLIT, Material, Mesh, ball, grid, rounded, tube
from .model import Model
from .pack import Pack

FRAME, FRAME_LIGHT, GOLD = "#d8284f", "#ff8f8a", "#ffd36e"
GLASS = Material("glass", unlit=True, blend=True)
LENS_CENTRE = array((3.6, -0.35))
RIM = spline([(0.95, 0.3), (1.6, 1.45), (3.6, 1.9), (5.75, 1.7), (6.4, 0.5), (5.75, -1.7),
              (3.8, -2.7), (1.7, -1.85)], closed=True, steps=6)


def _wrapped(points: Array, lift: float = 0) -> Array:
    """The front curves round the face, and leans in towards the cheeks."""
    x, y = points[..., 0], points[..., 1]
    return np.stack([x, y, 0.65 + lift - 0.022 * x * x + 0.08 * y], axis=-1)


def _glossy(mesh: Mesh) -> Mesh:
    return mesh.painted(FRAME_LIGHT, smoothstep(0.75, 1, mesh.normals @ (0, 0.75, 0.66)))


def _lens() -> Mesh:
    rings = LENS_CENTRE + np.linspace(0, 1, 4)[:, None, None] * (RIM - LENS_CENTRE)
    lens = grid(_wrapped(rings), "#ff9a6240", facing=(0, 0, 1))
    return lens.painted("#5b1f7aa8", (lens.positions[:, 1] + 2.2) / 4).made_of(GLASS)


def _glint(x: float, width: float) -> Mesh:
    corners = array([[(x, 1.45), (x + width, 1.5)], [(x - 1.9, -1.6), (x - 1.9 + width, -1.7)]])
    glint = grid(_wrapped(corners, 0.12), "#ffffff78", facing=(0, 0, 1))
    return glint.painted("#ffffff00", glint.uvs[:, 1]).made_of(GLASS)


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
    return [_glossy(rim), _glossy(hinge), _glossy(temple), rivet.made_of(UNLIT), _lens()]


def build(assets: Path) -> None:
    bridge = tube(_wrapped(spline([(-1.15, 0.55), (0, 0.95), (1.15, 0.55)], steps=5)), 0.25, FRAME)
    # The glints lean the same way on both lenses, since one light makes them.
    glints = [_glint(centre + x, width) for centre in (-3.6, 3.6)
              for x, width in ((0.3, 0.75), (1.35, 0.25))]
    model = Model([_glossy(bridge), *(mesh.on_side(side) for side in (1, -1) for mesh in _half()),
                   *glints])
    pack = Pack(assets, "glasses", "Cherry glasses")
    pack.model("3dModel", "glasses", model, facePos=43)
    pack.finish(model.draw_icon)
