"""A bear's head with ARKit's shapes as morph targets: once with emotions, once as a mirror.

Its features are sheets that slide over the skull. They are laid out flat by functions of the shape
weights, and each morph target is the difference that one weight makes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .curves import Array, array, join, smoothstep, unit
from .mesh import UNLIT, Mesh, ball, circle, grid, rounded, tube
from .model import Joint, Model
from .pack import Pack

Weight = Callable[[str], float]

SIDES = {"Left": 1, "Right": -1}  # The bear's own.
SHAPES = [
    "browInnerUp", "jawForward", "jawLeft", "jawOpen", "jawRight", "mouthClose", "mouthFunnel",
    "mouthPucker", "mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper",
    *(shape + side for side in SIDES for shape in (
        "browDown", "browOuterUp", "cheekSquint", "eyeBlink", "eyeLookDown", "eyeLookIn",
        "eyeLookOut", "eyeLookUp", "eyeSquint", "eyeWide", "mouth", "mouthDimple", "mouthFrown",
        "mouthLowerDown", "mouthPress", "mouthSmile", "mouthStretch", "mouthUpperUp",
        "noseSneer"))]

RADII = array((11.7, 12.1, 9.8))
SQUARENESS = 2.35
CENTRE = (0, -0.7, -5.3)  # From the place between the eyes; the skull covers a head and its hair.
EYE = array((4.3, 1.7))
INK = "#33191a"
ACROSS = -np.cos(np.linspace(0, np.pi, 21))  # From -1 to 1, closer together at the ends.
ARCH = np.sqrt(1 - ACROSS ** 2)


@dataclass(frozen=True)
class Coat:
    fur: str
    shade: str
    muzzle: str
    brow: str
    iris: str


HONEY = Coat("#e0a05c", "#b9743c", "#ffeccb", "#5f3420", "#7a4420")
POLAR = Coat("#f1f5fc", "#b9c8e6", "#ffffff", "#56648a", "#3f8fd0")


def _muzzle(x: Array, y: Array) -> Array:
    return array(np.hypot(x / 5.9, (y + 4.9) / 4.6))


def _on_skull(flat: Array, lift: ArrayLike = 0) -> Array:
    x, y = flat[..., 0], flat[..., 1]
    out = (np.abs(x / RADII[0]) ** SQUARENESS + np.abs(y / RADII[1]) ** SQUARENESS)
    z = RADII[2] * np.sqrt(np.maximum(1 - out ** (2 / SQUARENESS), 0))
    return np.stack([x, y, z + 1.5 * np.exp(-_muzzle(x, y) ** 2 * 1.3) + array(lift)], axis=-1)


def _furred(mesh: Mesh, coat: Coat) -> Mesh:
    """Colours and normals that depend on place alone, so that eyelids melt into the skull."""
    x, y, z = mesh.positions.T
    flat, step = mesh.positions[:, :2], 0.01
    slopes = [(_on_skull(flat + d) - _on_skull(flat - d))[:, 2] / (2 * step)
              for d in np.eye(2) * step]
    normals = unit(np.column_stack([-slopes[0], -slopes[1], np.ones(len(x))]))
    mesh = replace(mesh, normals=np.where(z[:, None] > 3, normals, mesh.normals))
    mesh = mesh.painted(coat.shade, smoothstep(6, -3, z))
    for side in SIDES.values():
        mesh = mesh.painted("#ff8a80", 0.75 * mesh.nearness((side * 7.2, -3.2, 7.5), (3, 2.3, 6)))
    return mesh.painted(coat.muzzle, smoothstep(1.08, 0.9, _muzzle(x, y)) * (z > 0))


def _skull(coat: Coat) -> Mesh:
    cos, sin = circle(56)
    reach = (np.abs(cos) ** SQUARENESS + np.abs(sin) ** SQUARENESS) ** (-1 / SQUARENESS)
    outline = np.column_stack([cos * reach, sin * reach]) * RADII[:2]
    # The front's rings spread from the muzzle, so that its edge runs along them.
    centre, patch = array((0, -4.9)), np.column_stack([5.9 * cos, 4.6 * sin])
    rings = [centre + patch * size for size in (0, 0.2, 0.4, 0.6, 0.8, 0.92, 1, 1.07)]
    rings += [rings[-1] + (outline - rings[-1]) * np.sin(angle)
              for angle in np.linspace(0, np.pi / 2, 16)[1:]]
    back = [np.column_stack([outline * np.cos(angle), np.full(57, -RADII[2] * np.sin(angle))])
            for angle in np.linspace(0, np.pi / 2, 8)[1:]]
    skull = _furred(grid(join(_on_skull(array(rings)), back), coat.fur), coat)
    cheeks = sum(skull.nearness((side * 10, -5, 3), (5, 6, 8)) for side in SIDES.values())
    return replace(skull, targets={"cheekPuff": 1.6 * skull.normals * array(cheeks)[:, None]})


def _sheet(top: Array, bottom: Array, lift: ArrayLike, colour: str, rows: int = 4) -> Mesh:
    share = np.linspace(0, 1, rows)[:, None, None]
    return grid(_on_skull(top + (bottom - top) * share, lift), colour, facing=(0, 0, 1))


def _disc(centre: ArrayLike, radii: ArrayLike, lift: float, colour: str) -> Mesh:
    rings = np.linspace(0, 1, 3)[:, None, None] * np.column_stack(circle(20)) * array(radii)
    return grid(_on_skull(array(centre) + rings, lift), colour, facing=(0, 0, 1)).made_of(UNLIT)


def _eye(weight: Weight, side: int, coat: Coat) -> list[Mesh]:
    """As if it were the bear's left, where +x is outward."""
    def lid(height: ArrayLike, width: float = 2.15) -> Array:
        return array(EYE + np.column_stack([width * ACROSS, array(height) * ARCH - 0.3]))

    # Brows press on the lid, and slant it: the surest sign of anger or of sorrow.
    slant = 0.8 * weight("browDown") * (0.6 - ACROSS) + 0.6 * weight("browInnerUp") * ACROSS
    upper = lid(2.35 + 0.75 * weight("eyeWide") - 3.3 * weight("eyeBlink")
                - 0.35 * weight("eyeSquint") - 0.4 * weight("eyeLookDown") - slant)
    lower = lid(-1.75 - 0.3 * weight("eyeWide") + 0.85 * weight("eyeBlink")
                + 0.95 * weight("eyeSquint") + 0.6 * weight("cheekSquint"))
    gaze = EYE + (0.95 * (weight("eyeLookOut") - weight("eyeLookIn")) - 0.15,
                  0.7 * (weight("eyeLookUp") - weight("eyeLookDown")))
    size = 1 - 0.25 * weight("eyeWide")
    iris = _disc(gaze, 1.4 * size, 0.17, coat.iris)
    lifts = array((0.02, 0.3, 0.4, 0.42, 0.42))[:, None]
    return [
        _sheet(lid(3.3, 2.2), lid(-2.2, 2.2), 0.1, "#ffffff", 6).made_of(UNLIT),
        iris.painted(INK, smoothstep(-1.6, 1.2, iris.positions[:, 1] - gaze[1])),
        _disc(gaze, 0.82 * size, 0.22, "#1d0e0e"),
        _disc(gaze + array((-0.45 * side, 0.5)) * size, 0.4 * size, 0.27, "#ffffff"),
        _disc(gaze + array((0.55 * side, -0.5)) * size, 0.17 * size, 0.27, "#ffffff"),
        _furred(_sheet(lid(4.7, 3.7), upper, lifts, coat.fur, 5), coat),
        _furred(_sheet(lid(-3, 3.7), lower, lifts * 0.9, coat.fur, 5), coat),
        tube(_on_skull(upper, 0.45), 0.08 + 0.14 * ARCH, INK, 5),
        tube(_on_skull(lower, 0.36), 0.07, coat.shade, 4)]


def _brow(weight: Weight, coat: Coat) -> Mesh:
    inner, outer = (1 - ACROSS) / 2, (1 + ACROSS) / 2
    x = EYE[0] + 2 * ACROSS - 0.5 * weight("browDown")
    y = (5.5 + 0.55 * (1 - ACROSS ** 2) - 0.3 * outer
         + weight("browInnerUp") * (2.5 * inner ** 1.5 - 0.2 * outer)
         + weight("browOuterUp") * (1.6 * outer + 0.5 * (1 - ACROSS ** 2))
         - weight("browDown") * (2.2 * inner - 0.1))
    return tube(_on_skull(np.column_stack([x, y]), 0.6), (0.36 + 0.2 * inner) * ARCH ** 0.6,
                coat.brow, 6)


def _ear(coat: Coat) -> Mesh:
    ear = ball((3.7, 1.9, 3.7), coat.fur, 24)
    hollow = ear.nearness((0, 1.9, 0), (3.1, 2, 3.1))
    ear = grid((ear.positions - np.outer(hollow, (0, 1.5, 0))).reshape(-1, 25, 3), coat.fur)
    ear = ear.painted(coat.shade, smoothstep(1, -1.5, ear.positions[:, 1]))
    ear = ear.painted("#ffb9a8", smoothstep(0.05, 0.4, hollow))
    return ear.placed((8.5, 10, 0.5), (90, 10, 0))


def _mouth(weight: Weight) -> list[Mesh]:
    def sided(shape: str) -> Array:
        left = smoothstep(-0.7, 0.7, ACROSS)
        return weight(shape + "Left") * left + weight(shape + "Right") * (1 - left)

    corners, gape = ACROSS ** 2, weight("jawOpen") - weight("mouthClose")
    width = (2.3 + 1.5 * sided("mouthSmile") + 1.5 * sided("mouthStretch")
             + 0.5 * sided("mouthDimple") + 0.4 * sided("mouthFrown") + 0.2 * weight("jawOpen")
             - 1.2 * weight("mouthPucker") - 0.9 * weight("mouthFunnel"))
    x = (width * ACROSS + 1.8 * (weight("mouthLeft") - weight("mouthRight"))
         + 0.8 * (weight("jawLeft") - weight("jawRight")))
    middle = (0.5 * weight("mouthShrugLower") + 0.4 * weight("mouthShrugUpper")
              + 0.4 * weight("jawForward") + 0.3 * weight("mouthRollLower")
              - 0.3 * weight("mouthRollUpper"))
    y = (-5.3 + corners * (0.45 + 1.25 * sided("mouthSmile") + 0.4 * sided("mouthDimple")
                           - 2 * sided("mouthFrown") - 1.1 * sided("mouthStretch")
                           - 0.45 * sided("mouthPress"))
         + middle * (1 - corners) - gape * (1.3 + 0.7 * corners))
    top = np.column_stack([x, y + ARCH * (0.02 + 1.7 * gape + 0.6 * sided("mouthUpperUp")
                                          + 0.6 * weight("mouthFunnel"))])
    bottom = np.column_stack([x, y - ARCH * (0.02 + 2.6 * gape + 1.2 * sided("mouthLowerDown")
                                             + 0.6 * weight("mouthFunnel"))])
    gap = bottom - top
    tongue = 0.45 * np.sqrt(np.maximum(1 - (ACROSS / 0.72) ** 2, 0))[:, None]
    return [_sheet(top, bottom, 0.25, "#5c1f2b", 6).made_of(UNLIT),
            _sheet(top, top + 0.24 * gap * ARCH[:, None], 0.33, "#ffffff", 2).made_of(UNLIT),
            _sheet(bottom - tongue * gap, bottom, 0.33, "#f27a86", 3).made_of(UNLIT),
            *(tube(_on_skull(lip, 0.36), 0.17 * rounded(len(lip), 0.1), INK, 5)
              for lip in (top, bottom))]


def _nose(weight: Weight) -> list[Mesh]:
    nose = ball((1.75, 1.2, 1.1), "#40262a", 20)
    nose = replace(nose, positions=nose.positions * (
        1 + np.outer(nose.positions[:, 1], (0.25, 0, 0))))
    nose = nose.painted("#b59a9c", nose.nearness((-0.4, 0.65, 0.9), (1.1, 0.55, 1)))
    sneer = weight("noseSneerLeft") + weight("noseSneerRight")
    return [nose.placed(_on_skull(array((0, -2.2 + 0.25 * sneer)), 0.4))]


def _features(shape: str | None, coat: Coat) -> list[Mesh]:
    """With one shape at its full weight, or at rest."""
    def on(side: str) -> Weight:
        return lambda name: float(shape in (name, name + side))

    meshes = _mouth(on("")) + _nose(on(""))
    for name, side in SIDES.items():
        half = [*_eye(on(name), side, coat), _brow(on(name), coat), _ear(coat)]
        meshes += [mesh.on_side(side) for mesh in half]
    return meshes


def _bear(coat: Coat) -> Model:
    shaped = {shape: _features(shape, coat) for shape in SHAPES}
    features = [replace(mesh, targets={shape: meshes[index].positions - mesh.positions
                                       for shape, meshes in shaped.items()})
                for index, mesh in enumerate(_features(None, coat))]
    return Model([mesh.placed(CENTRE) for mesh in (_skull(coat), *features)])


def _with_body(bear: Model, coat: Coat) -> Model:
    body = ball((12.5, 13, 8), coat.fur, 32)
    body = body.painted(coat.shade, smoothstep(7, 12, body.positions[:, 1]))
    scarf = tube(np.insert(7.5 * np.column_stack(circle(24)), 1, 0, axis=1), 1.9, "#d8403c", 12,
                 front=(0, 1, 0))
    still = [body.placed((0, -24, -6.5)), scarf.placed((0, -12.6, -6))]
    return Model([*(mesh.bound("head") for mesh in bear.meshes),
                  *(mesh.bound("body") for mesh in still)],
                 {"body": Joint(None, (0, -24, -6.5)), "head": Joint("body", (0, -10, -6))})


def build(assets: Path) -> None:
    emotions = {"smile": "happiness", "mouthOpen": "surprise", "browRaise": "fear",
                "nod": "sadness", "shake": "anger", "tap": "jealousy"}
    moods = {"personality": "enthusiast",
             "reactions": [{"trigger": key, "emotion": value} for key, value in emotions.items()]}
    variants: list[tuple[str, str, Coat, dict[str, object]]] = [
        ("toon", "Moody bear", HONEY, dict(moods)),
        ("toon-mirror", "Polar bear", POLAR, {"mirrorFace": True, "headJoint": "head"})]
    for folder, name, coat, keys in variants:
        model = _with_body(_bear(coat), coat) if "headJoint" in keys else _bear(coat)
        # The bear takes the head's place, so nothing is to be hidden behind that.
        pack = Pack(assets, folder, name, occluder=False, thresholds={"mouthOpen": 0.5})
        pack.model("3dAnim", "bear", model, facePos="eyes", ratio=1.12, **keys)
        pack.finish(_bear(coat).draw_icon)
