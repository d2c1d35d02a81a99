"""Springy ears on a headband, with a flat nose and whiskers: 2D and 3D in one pack."""

from pathlib import Path

import numpy as np

from . import cat
from .canvas import Canvas
from .curves import Array, ellipse, resample, smoothstep, spline
from .mesh import Mesh, ball, grid, rounded, sweep, tube
from .model import Joint, Model
from .pack import Art, Pack

FUR, FUR_SHADE, PINK, BAND = "#fffafa", "#e6d8ea", "#ff9db8", "#ff7fa5"
ROWS = 34
# From the headband to the tip, with the origin at the crown. One ear stands and one flops.
EARS = {
    "left_ear": [(-3, -1, 1), (-3.7, 3, 0.8), (-4.7, 7.4, 0.8), (-5.5, 11.6, 1.6)],
    "right_ear": [(3, -1, 1), (3.6, 3, 0.7), (4.7, 6.8, 0.8), (6.8, 9, 1.7), (9.6, 8.4, 3)],
}


def _ear(path: Array, names: list[str]) -> Mesh:
    # Rows crowd towards the tip, which curves the most.
    along = np.sin(np.linspace(0, np.pi / 2, ROWS))
    spine = path[np.rint(along * (len(path) - 1)).astype(int)]
    width = (1.05 + 1.25 * smoothstep(0, 0.55, along)) * np.sqrt(1 - along ** 4.5)
    points = sweep(spine, np.column_stack([width, 0.42 * width]), 28)
    from_front = np.abs(np.linspace(-1, 1, 29))
    hollow = np.outer(smoothstep(0.03, 0.22, along) * smoothstep(0.95, 0.8, along),
                      smoothstep(0.27, 0.04, from_front))
    points[..., 2] -= 0.4 * hollow * width[:, None]
    ear = grid(points, FUR)
    ear = ear.painted(FUR_SHADE, 1 - smoothstep(0, 0.7, ear.normals[:, 2]))
    ear = ear.painted("#ffc4d4", smoothstep(0.1, 0.45, hollow.ravel()))
    ear = ear.painted(PINK, smoothstep(0.6, 1, hollow.ravel()))
    return ear.bound_along(np.repeat(along, 29), dict(zip(names, (0.03, 0.2, 0.45, 0.7, 1))))


def _headband() -> list[Mesh]:
    arc = ellipse((0, -9.6), (7.9, 9.5), 14, 166)[::2]
    path = np.column_stack([arc, np.ones(len(arc))])
    band = tube(path, np.outer(rounded(len(arc)), (0.42, 0.8)), BAND, 10)
    loop = ball((1.25, 0.85, 0.5), BAND)
    loop = loop.painted("#d94a7c", loop.nearness((-0.7, 0, 0.4), (1.1, 0.5, 1)))
    bow = [loop.placed((1.15, 0.25, 0), (0, 0, 16)).on_side(side) for side in (1, -1)]
    bow.append(ball(0.55, "#ffa9c3", 12).placed((0, 0, 0.35)))
    return [band, *(mesh.placed((3.3, -0.3, 2.3), (0, 0, -20)) for mesh in bow)]


def _muzzle(canvas: Canvas, _phase: float) -> None:
    with canvas.moved(scale=0.8):
        cat.whiskers(canvas)
        cat.nose(canvas)


def build(assets: Path) -> None:
    joints = {"band": Joint(None, (0, 0, 0))}
    meshes = [mesh.bound("band") for mesh in _headband()]
    for name, points in EARS.items():
        path = resample(spline(points), 2001)
        names = ["band", name, f"{name}_2", f"{name}_3", f"{name}_tip"]
        for parent, joint, row in zip(names, names[1:], (150, 650, 1150, 1900)):
            joints[joint] = Joint(parent, path[row])
        meshes.append(_ear(path, names))
    model = Model(meshes, joints)

    pack = Pack(assets, "bunny", "Bunny")
    pack.model("3dAnim", "ears", model, facePos="crown", ratio=1.06,
               springs=[{"joint": name, "stiffness": 0.55, "damping": 0.3} for name in EARS])
    pack.sticker("muzzle", Art(_muzzle, (-8, -1.5, 16, 4.5), 24), "nose")
    pack.finish(model.draw_icon)
