"""Smooth shapes in 3D. Centimetres, in a model's axes: x right, y up, z out of the face."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .canvas import rgba
from .curves import Array, array, rotation, unit


@dataclass(frozen=True)
class Material:
    name: str = "matte"
    unlit: bool = False
    blend: bool = False
    texture: bytes | None = None  # A PNG file.
    metallic: float = 0
    roughness: float = 0.8
    transmission: float = 0


MATTE = Material()
GLOSSY = Material("glossy", roughness=0.2)
METAL = Material("metal", metallic=1, roughness=0.16)
GLASS = Material("glass", roughness=0.03, transmission=1)
UNLIT = Material("unlit", unlit=True)


@dataclass(frozen=True)
class Mesh:
    positions: Array
    normals: Array
    uvs: Array
    triangles: NDArray[np.int64]
    colours: Array  # sRGB and alpha.
    material: Material = MATTE
    weights: dict[str, Array] = field(default_factory=dict)  # By joint.
    targets: dict[str, Array] = field(default_factory=dict)  # Displacements, by morph target.

    def painted(self, colour: str, cover: ArrayLike = 1) -> "Mesh":
        """`cover` is how much of the colour each vertex takes."""
        share = np.clip(array(cover), 0, 1).reshape(-1, 1)
        return replace(self, colours=self.colours * (1 - share) + array(rgba(colour)) * share)

    def made_of(self, material: Material) -> "Mesh":
        return replace(self, material=material)

    def placed(self, at: ArrayLike = (0, 0, 0), degrees: Sequence[float] = (0, 0, 0)) -> "Mesh":
        turn = rotation(*degrees).T
        return replace(self, positions=self.positions @ turn + array(at),
                       normals=self.normals @ turn)

    def on_side(self, side: int) -> "Mesh":
        """A side of -1 gives the mirror image."""
        return replace(self, positions=self.positions * (side, 1, 1),
                       normals=self.normals * (side, 1, 1), triangles=self.triangles[:, ::side])

    def bound(self, joint: str) -> "Mesh":
        return replace(self, weights={joint: np.ones(len(self.positions))})

    def bound_along(self, along: Array, stops: dict[str, float]) -> "Mesh":
        """Each joint has the vertices whose `along` is its stop, and shares those in between."""
        return replace(self, weights={
            joint: np.interp(along, list(stops.values()), row)
            for joint, row in zip(stops, np.eye(len(stops)))})

    def nearness(self, point: ArrayLike, radii: ArrayLike) -> Array:
        """1 at the point, falling smoothly to 0 at the radii."""
        distance = np.sum(((self.positions - array(point)) / array(radii)) ** 2, axis=1)
        return array(np.maximum(1 - distance, 0) ** 2)


def grid(points: Array, colour: str, facing: ArrayLike | None = None) -> Mesh:
    """A surface through rows of points. It faces away from its middle, or along `facing`."""
    rows, columns, _ = points.shape
    positions = points.reshape(-1, 3)
    a = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].ravel()
    b, c, d = a + 1, a + columns, a + columns + 1
    triangles = np.column_stack([a, b, d, a, d, c]).reshape(-1, 3)
    first, second, third = positions[triangles.T]
    areas = np.cross(second - first, third - first)
    outward = first - positions.mean(axis=0) if facing is None else array(facing)
    if np.sum(areas * outward) < 0:
        triangles, areas = triangles[:, ::-1], -areas

    # Vertices that coincide, along a seam or at a pole, share one normal.
    _, shared = np.unique(np.rint(positions * 4096 + 0.123), axis=0, return_inverse=True)
    shared = shared.ravel()
    sums = np.zeros_like(positions)
    for corner in triangles.T:
        np.add.at(sums, shared[corner], areas)
    u, v = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    return Mesh(positions, unit(sums[shared] + (0, 0, 1e-11)),
                np.column_stack([u.ravel(), v.ravel()]), triangles,
                np.tile(rgba(colour), (len(positions), 1)))


def circle(segments: int) -> tuple[Array, Array]:
    """Cosines and sines, once round and back to the start."""
    angles = np.linspace(0, 2 * np.pi, segments + 1)
    return np.cos(angles), np.sin(angles)


def revolve(profile: Array, segments: int) -> Array:
    """Rows of points from (radius, y) pairs, with the seam at the back."""
    cos, sin = circle(segments)
    radius, y = profile[:, :1], profile[:, 1:]
    return np.stack([radius * sin, y + 0 * sin, -radius * cos], axis=-1)


def sphere(segments: int) -> Array:
    angles = np.linspace(0, np.pi, segments * 2 // 3)
    return revolve(np.column_stack([np.sin(angles), np.cos(angles)]), segments)


def ball(radii: ArrayLike, colour: str, segments: int = 16) -> Mesh:
    return grid(sphere(segments) * array(radii), colour)


def sweep(path: Array, radii: ArrayLike, segments: int, front: ArrayLike = (0, 0, 1)) -> Array:
    """Rings along a path. Radii are one for each point or two: across, and towards `front`."""
    tangents = np.gradient(path, axis=0)
    if np.allclose(path[0], path[-1]):
        tangents[0] = tangents[-1] = path[1] - path[-2]
    across = unit(np.cross(tangents, array(front)))
    forward = unit(np.cross(across, tangents))
    sizes = np.broadcast_to(array(radii).T, (2, len(path))).T
    cos, sin = circle(segments)
    return array(path[:, None] + (across * sizes[:, :1])[:, None] * sin[:, None]
                 - (forward * sizes[:, 1:])[:, None] * cos[:, None])


def tube(path: Array, radii: ArrayLike, colour: str, segments: int = 8,
         front: ArrayLike = (0, 0, 1)) -> Mesh:
    return grid(sweep(path, radii, segments, front), colour)


def rounded(count: int, fullness: float = 0.3) -> Array:
    """Factors on a tube's radii that close both of its ends."""
    return array(np.sin(np.linspace(0, np.pi, count)).round(9) ** fullness)


def pompom(radius: float, colour: str, shade: str, segments: int = 36) -> Mesh:
    """A ball of tufts, spread by the golden angle."""
    index = np.arange(segments * 3 // 2)
    y = 1 - (2 * index + 1) / len(index)
    ring, angle = np.sqrt(1 - y * y), index * np.pi * (3 - np.sqrt(5))
    tufts = np.column_stack([ring * np.cos(angle), y, ring * np.sin(angle)])
    points = sphere(segments)
    hollow = (1 - np.max(points @ tufts.T, axis=-1)) * len(index) / 3
    mesh = grid(points * radius * (1 - 0.13 * hollow[..., None]), colour)
    return mesh.painted(shade, 0.6 * hollow.ravel())
