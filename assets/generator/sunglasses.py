"""Aviator sunglasses in gold wire. The origin is landmark 43, the bridge of the nose."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .curves import Array, array, resample, smoothstep, spline
from .mesh import GLOSSY, METAL, Material, Mesh, ball, grid, rounded, tube
from .model import Model
from .pack import Pack

GOLD, TIP, PAD = "#f7d596", "#2a1a12", "#f4ece2"
# A lightly mirrored coating reflects more than bare glass.
LENS = Material("lens", metallic=0.1, roughness=0.02, transmission=1)
CENTRE = array((3.6, -0.6))
RIM = spline([(0.85, 0.35), (1.45, 1.3), (3.6, 1.62), (5.75, 1.25), (6.5, -0.2), (6.05, -2.1),
              (4.55, -3.05), (2.6, -2.5), (1.35, -1.1)], closed=True, steps=7)


def _wrapped(points: Array, lift: float = 0) -> Array:
    """Each lens is part of a sphere, and the front curves round the face."""
    x, y = points[..., 0], points[..., 1]
    bulge = 0.35 - ((np.abs(x) - CENTRE[0]) ** 2 + (y - CENTRE[1]) ** 2) / 22
    return np.stack([x, y, 0.85 + lift + bulge - 0.014 * x * x + 0.05 * y], axis=-1)


def _wire(points: Array, radii: ArrayLike, front: tuple[int, int, int] = (0, 0, 1)) -> Mesh:
    return tube(points, radii, GOLD, 10, front).made_of(METAL)


def _lens() -> Mesh:
    rings = CENTRE + np.linspace(0, 1, 7)[:, None, None] * (RIM - CENTRE)
    lens = grid(_wrapped(rings), "#a8957a", facing=(0, 0, 1))
    return lens.painted("#4d4238", smoothstep(-2.8, 1.2, lens.positions[:, 1])).made_of(LENS)


def _half() -> list[Mesh]:
    corner = _wrapped(array((6.35, 0.5)))
    temple = [(7.2, 0.6, -1.6), (7.6, 0.6, -4), (7.8, 0.5, -7), (7.6, 0.2, -9), (6.7, -0.9, -11)]
    path = resample(spline(np.vstack([corner, corner + (0.55, 0.05, -0.25), temple])), 40)
    sizes = np.column_stack([np.linspace(0.16, 0.08, 30), np.full(30, 0.07)])
    tip = tube(path[26:], 0.19 * rounded(14, 0.2), TIP, 10, (1, 0, 0))
    hinge = ball((0.17, 0.22, 0.3), GOLD, 12).placed(path[3])
    pad = ball((0.1, 0.5, 0.28), PAD, 12).placed((0.95, -0.75, 0.25), (0, 0, 20))
    arm = spline(np.vstack([_wrapped(array((1.0, -0.2))), [(0.8, -0.3, 0.55), (0.95, -0.7, 0.3)]]),
                 steps=4)
    return [_wire(_wrapped(RIM), 0.115), _wire(path[:30], sizes, (1, 0, 0)), _wire(arm, 0.05),
            hinge.made_of(METAL), tip.made_of(GLOSSY), pad.made_of(GLOSSY), _lens()]


def _bar(half_width: float, y: float, arch: float) -> Mesh:
    left, right = _wrapped(array([(-half_width, y), (half_width, y)]))
    return _wire(spline([left, (0, y + arch, left[2] + 0.15), right], steps=8), 0.095)


def build(assets: Path) -> None:
    halves = (mesh.on_side(side) for side in (1, -1) for mesh in _half())
    model = Model([_bar(0.88, 0.45, 0.22), _bar(2.5, 1.58, 0.06), *halves])
    pack = Pack(assets, "sunglasses", "Aviators")
    pack.model("3dModel", "sunglasses", model, facePos=43)
    pack.finish(model.draw_icon)
