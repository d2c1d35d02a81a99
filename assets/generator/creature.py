"""A chick in a nest on the crown of the head. Its party hat is a second node, on a joint."""

import math
from pathlib import Path

import numpy as np

from .curves import array, ease, smoothstep, spline
from .mesh import UNLIT, Mesh, ball, circle, grid, pompom, revolve, tube
from .model import Clip, Joint, Model, Motion
from .pack import Pack

DOWN, DOWN_LIGHT, DOWN_DARK, BEAK = "#ffd83d", "#fff3ad", "#f9b81f", "#ff8a2b"
SIDES = {"left": 1, "right": -1}  # The chick's own.
JOINTS = {
    "nest": Joint(None, (0, 0, 0)),
    "body": Joint("nest", (0, 0, 0)),
    "head": Joint("body", (0, 4, 0)),
    "top": Joint("head", (0.75, 7.15, 0.1)),
    "eyes": Joint("head", (0, 5.3, 2.2)),
    "left_wing": Joint("body", (2.5, 3.3, 0.2)),
    "right_wing": Joint("body", (-2.5, 3.3, 0.2)),
}


def _body() -> Mesh:
    profile = spline([(0, -0.1), (1.7, 0.15), (2.9, 1.2), (3.15, 2.5), (2.8, 3.8), (2.7, 5),
                      (2.3, 6.35), (1.3, 7.25), (0, 7.5)], steps=3)
    body = grid(revolve(profile, 36), DOWN)
    body = body.painted(DOWN_DARK, smoothstep(2.5, -0.5, body.positions[:, 1]))
    body = body.painted(DOWN_LIGHT, 1.4 * body.nearness((0, 2.1, 3), (2.6, 2.1, 3)))
    for side in SIDES.values():
        body = body.painted("#ff9273", 1.2 * body.nearness((side * 1.8, 4.55, 2), 1))
    return body.bound_along(body.positions[:, 1], {"body": 2.6, "head": 4.2})


def _feather(length: float, width: float, colour: str) -> Mesh:
    """Hangs from the origin."""
    return ball((0.4, length / 2, width / 2), colour, 12).placed((0, -length / 2 + 0.3, 0))


def _chick() -> list[Mesh]:
    beak = grid(revolve(spline([(0.62, 0), (0.45, 0.5), (0.16, 0.92), (0, 1)], steps=2), 12)
                * (1, 1, 0.7), BEAK)
    meshes = [_body(), beak.placed((0, 4.75, 2.5), (98, 0, 0)).bound("head")]
    for name, side in SIDES.items():
        eye = ball((0.4, 0.5, 0.25), "#2b1a1c").placed((1.12, 5.35, 2.3), (-8, 25, 0))
        glint = ball(0.14, "#ffffff", 8).placed((side * 1.15 - 0.1, 5.55, 2.52))
        meshes += [eye.on_side(side).bound("eyes"), glint.made_of(UNLIT).bound("eyes")]
        for length, fan in ((2.7, -22), (2.9, 2), (2.5, 26)):
            feather = _feather(length, 1.3, "#ffc928").placed((2.65, 3.5, 0.4), (fan, -20, 28))
            meshes.append(feather.on_side(side).bound(f"{name}_wing"))
        for spread in (-30, 5, 40):
            toe = ball((0.24, 0.22, 0.7), BEAK, 8).placed((0, 0, 0.5))
            meshes.append(toe.placed((1.1, 0.15, 1.3), (15, spread, 0)).on_side(side).bound("body"))
    for fan in (-30, 0, 30):
        tail = _feather(2.4, 0.9, DOWN_DARK).placed((0, 2, -2.6), (130, fan, 0))
        tuft = _feather(1.5, 0.5, DOWN).placed((-0.7, 7.1, 0.5), (0, 0, 205 + fan))
        meshes += [tail.bound("body"), tuft.bound("head")]
    return meshes


def _nest() -> list[Mesh]:
    bowl = array([(0, -1.3), (2.6, -1.2), (3.7, -0.4), (3.7, 0.4), (2.8, 0.1), (0, -0.3)])
    meshes = [grid(revolve(bowl, 20), "#7b4a26")]
    cos, sin = circle(44)
    for index, colour in enumerate(("#d9a45b", "#b97c3c", "#ecc37c", "#c68d48") * 2):
        twist = np.linspace(0, 2 * np.pi, 45) * (3 if index % 2 else -2) + index * 1.65
        radius = 3.65 + 0.4 * np.cos(twist) + 0.2 * np.sin(twist)
        path = np.column_stack([radius * cos, 0.8 * np.sin(twist) - 0.1, radius * sin])
        meshes.append(tube(path, 0.23, colour, 5, front=(0, 1, 0)))
    return [mesh.bound("nest") for mesh in meshes]


def _party_hat() -> list[Mesh]:
    meshes = [pompom(0.45, "#fff6e6", "#e9cfc0", 12).placed((0, 2.9, 0))]
    for band in range(5):
        heights = array((band, band + 1)) * 0.56
        cone = revolve(np.column_stack([1.2 - 0.41 * heights, heights]), 20)
        meshes.append(grid(cone, "#fff6e6" if band % 2 else "#4aa8f0"))
    return meshes


def _pose(height: float, stretch: float, sway: float, wings: float,
          eyes: float) -> dict[str, Motion]:
    girth = 1 / math.sqrt(stretch)
    return {"body": Motion((0, height, 0), (0, 0, sway), (girth, stretch, girth)),
            "eyes": Motion(scale=(1, eyes, 1)),
            "left_wing": Motion(degrees=(0, 0, wings)),
            "right_wing": Motion(degrees=(0, 0, -wings))}


def _idle(time: float) -> dict[str, Motion]:
    turn = 2 * math.pi * time / 3.2
    return _pose(0, 1 + 0.03 * math.sin(2 * turn), 5 * math.sin(turn),
                 ease([(0.5, 0), (0.65, 40), (0.8, 5), (0.95, 40), (1.15, 0)], time),
                 ease([(2.2, 1), (2.3, 0.12), (2.42, 1)], time))


def _jump(time: float) -> dict[str, Motion]:
    flight = min(max((time - 0.18) / 0.57, 0), 1)
    lift = 4 * flight * (1 - flight)
    stretch = ease([(0, 1), (0.16, 0.78), (0.28, 1.14), (0.48, 1), (0.7, 1.07), (0.82, 0.82),
                    (1, 1)], time)
    return _pose(3 * lift, stretch, 0, math.sqrt(lift) * (70 + 30 * math.sin(time * 38)), 1)


def build(assets: Path) -> None:
    model = Model(_nest() + _chick(), JOINTS, {"idle": Clip(3.2, _idle), "jump": Clip(1, _jump)})
    pack = Pack(assets, "creature", "Chick")
    pack.model("3dAnim", "chick", model, facePos="crown", ratio=1.08, offsetY=-0.004,
               offsetZ=0.025, clip="idle", aim={"joint": "head", "weight": 0.8},
               reactions=[{"trigger": trigger, "triggerMode": "once", "clip": "jump", "fade": 100}
                          for trigger in ("mouthOpen", "tap")])
    pack.model("3dModel", "party_hat", Model(_party_hat()),
               attach={"node": "chick", "joint": "top"}, rotation=[0, 0, -20])
    pack.finish(model.draw_icon)
