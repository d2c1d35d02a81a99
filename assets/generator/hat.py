"""A knitted stocking cap whose tip and pompom swing. The origin is the crown of the head."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from .canvas import Canvas, linear
from .curves import array, brush, resample, rotation, spline
from .mesh import Material, Mesh, grid, pompom, revolve, tube
from .model import Joint, Model
from .pack import Pack

RED, CREAM, CREAM_SHADE = "#e23d4c", "#fff6e6", "#d9bfa8"
YARNS = {".": ("#f0505a", "#d42f44"), "#": ("#fffaf0", "#efdfca"), "o": ("#2fa79b", "#1f8683")}
CHART = """
........ ........ ........ oooooooo #.#.#.#. ........ ...#.... ..###... .##.##.. ##.o.##.
.##.##.. ..###... ...#.... ........ #.#.#.#. oooooooo ........ ........ .#...#.. ........
...#...# ........ ######## ######## ........ ........ ........ oooooooo ........ ........
######## ######## ........ ........ ........ ######## ######## ........ ........ ........
""".split()  # A knitting chart, from the cuff up.
REPEATS = 8
RATIO = 1.17

# The cap sits back on the head. Its spine rises from the cuff: x, y, z and the radius there.
TILT = (-14, 0, 0)
SEAT = array((0, -6.3, -2.1))
SPINE = resample(spline([
    (0, 0.8, 0, 8.1), (0, 3.4, 0, 7.9), (0.15, 6.2, 0, 6.6), (0.8, 9, 0, 4.7), (2.6, 11.6, 0.3, 3),
    (5.6, 12.5, 0.8, 2), (8.4, 11, 1.4, 1.3), (9.9, 8.2, 2, 0.6)]), 36)
DEPTH = (1, 1, 1.22)  # A head is longer than it is wide.
JOINT_ROWS = {"cap": 12, "tip": 19, "tip_2": 25, "tip_3": 30, "pompom": 35}


def _knitting() -> Material:
    canvas = Canvas((0, 0, 8, 64), 8)
    with canvas.moved(scale=(1, 64 / len(CHART))):
        for row, stitches in enumerate(CHART):
            for column, stitch in enumerate(stitches):
                light, dark = YARNS[stitch]
                with canvas.moved((column + 0.5, row)):
                    canvas.fill([(-0.5, 0), (0.5, 0), (0.5, 2), (-0.5, 2)], dark)
                    for side in (1, -1):
                        loop = spline([(side * 0.08, -0.2), (side * 0.24, 0.4), (side * 0.36, 1)])
                        canvas.fill(brush(loop, (0.1, 0.42, 0.15)),
                                    linear((0, -0.5), (0, 1.6), light, light, dark))
    return Material("knitting", texture=canvas.png(palette=256))


def _cap() -> Mesh:
    cap = tube(SPINE[:, :3], SPINE[:, 3], RED, 40)
    cap = cap.bound_along(cap.uvs[:, 1] * (len(SPINE) - 1), dict(JOINT_ROWS))
    return replace(cap, positions=cap.positions * DEPTH, uvs=cap.uvs * (REPEATS, 1),
                   material=_knitting())


def _cuff() -> Mesh:
    profile = array([(7.5, -0.3), (8, -0.55), (8.45, -0.3), (8.65, 0.5), (8.6, 2), (8.35, 2.7),
                     (7.7, 2.9)])
    points = revolve(profile, 160)
    ribs = np.cos(np.linspace(0, 80 * np.pi, 161))
    points[..., ::2] *= 1 + 0.011 * ribs[:, None]
    cuff = grid(points * DEPTH, CREAM)
    return cuff.painted(CREAM_SHADE, np.tile(0.25 - 0.3 * ribs, len(profile))).bound("cap")


def build(assets: Path) -> None:
    bobble = pompom(2.2, CREAM, CREAM_SHADE).placed(SPINE[-1, :3] + (0.3, -1.3, 0.3))
    places = SPINE[:, :3] * DEPTH @ rotation(*TILT).T + SEAT
    names = list(JOINT_ROWS)
    joints = {name: Joint(parent, places[JOINT_ROWS[name] - 2])
              for name, parent in zip(names, [None, *names])}
    model = Model([mesh.placed(SEAT, TILT) for mesh in (_cap(), _cuff(), bobble.bound("pompom"))],
                  joints)
    pack = Pack(assets, "hat", "Stocking cap")
    # Hair fills the cuff, and hides the part of it that goes round the back of the head.
    # Below the cuff it ends at the ears, or it would hide the glasses of another pack.
    rings = revolve(array([(7.4, 1), (7.9, -0.7), (8.6, -1.2), (8.6, -6)]), 32)
    rings[2:, :, 2] = np.minimum(rings[2:, :, 2], 1)
    hair = grid(rings * DEPTH, CREAM)
    pack.model("3dModel", "hair", Model([hair.placed(SEAT, TILT)]), facePos="crown", ratio=RATIO,
               occluder=True)
    pack.model("3dAnim", "hat", model, facePos="crown", ratio=RATIO,
               springs=[{"joint": "tip", "stiffness": 0.5, "damping": 0.3}])
    pack.finish(model.draw_icon)
