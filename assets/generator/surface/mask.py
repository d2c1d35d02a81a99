"""The mesh that masks are drawn on: the skin, with rounder eyes and lips and a higher forehead."""

import numpy as np

from ..curves import Array, array, smoothstep
from . import sources
from .canonical import BORDER, OPENINGS, OUTER_LIPS, Face
from .fit import Model

# The template is the mean face from the front, 20 cm across.
TEMPLATE_CM, TEMPLATE_ORIGIN_CM = 20, (-10, -10.45)
# It reaches to the hairline, which lies this far beyond the border, from the middle to a temple.
HAIRLINE_STEPS_CM = [(0, -1.35, 0.65), (0.2, -1.3, 0.65), (0.35, -1.15, 0.7), (0.45, -0.9, 0.7),
                     (0.35, -0.55, 0.6), (0.15, -0.25, 0.4)]
# How far the soft edge reaches across each opening.
RIM_SHARES = (0.07, 0.07, 0.035)


class Mesh:
    def __init__(self, face: Face, model: Model) -> None:
        self.positions = list(model.mean)
        self.triangles = [tuple(triangle) for triangle in face.skin]
        self.blends: list[tuple[list[int], list[float]]] = []
        flat = model.bent(model.mean[:, :2],
                          sources.template_landmarks() * TEMPLATE_CM + TEMPLATE_ORIGIN_CM)
        self.template_uvs = list((flat - TEMPLATE_ORIGIN_CM) / TEMPLATE_CM)
        self.mediapipe_uvs = list(face.uvs)
        self.clear = set(BORDER)
        self.forehead: list[int] = []  # The part of the border that the template goes beyond.

    def add(self, vertices: list[int], weights: list[float], mediapipe_uv: Array) -> int:
        """Adds a blend of four vertices."""
        self.blends.append((vertices, weights))
        for values in (self.positions, self.template_uvs):
            values.append(array(weights) @ [values[vertex] for vertex in vertices])
        self.mediapipe_uvs.append(mediapipe_uv)
        return len(self.positions) - 1

    def _triangle_with(self, start: int, end: int) -> tuple[int, ...] | None:
        return next((corners for corners in self.triangles
                     if (start, end) in zip(corners, corners[1:] + corners[:1])), None)

    def split(self, a: int, b: int, middle: int) -> None:
        for start, end in ((a, b), (b, a)):
            if corners := self._triangle_with(start, end):
                apex = sum(corners) - a - b
                index = self.triangles.index(corners)
                self.triangles[index:index + 1] = [(start, middle, apex), (middle, end, apex)]

    def extend(self, edge: list[int], beyond: list[int]) -> None:
        """Adds a strip along an open edge. The two lines share their ends."""
        if self._triangle_with(edge[0], edge[1]):
            edge, beyond = edge[::-1], beyond[::-1]
        for step, (a, b, c, d) in enumerate(zip(edge, edge[1:], beyond[1:], beyond)):
            halves = [(a, b, c), (a, c, d)] if 2 * step < len(edge) - 1 else [(a, b, d), (b, c, d)]
            self.triangles += [corners for corners in halves if len(set(corners)) == 3]
        self.clear.update(beyond[1:-1])

    @property
    def edge_fades(self) -> Array:
        """1 where the mask fades as it turns from the viewer; 0 on the features, which do not."""
        x, y, _ = array(self.positions).T
        return smoothstep(0.9, 1.15, np.hypot(x / (4.2 - 0.22 * y), (y - 0.7) / 5.4))

    def layouts(self) -> dict[str, tuple[Array, Array]]:
        """Each layout's UVs and opacities."""
        vertices = np.arange(len(self.positions))
        inside = ~np.isin(vertices, list(self.clear))
        return {"template": (array(self.template_uvs),
                             array(inside | np.isin(vertices, self.forehead))),
                "mediapipe": (array(self.mediapipe_uvs), array(inside))}


def _round(mesh: Mesh, arc: list[int]) -> list[int]:
    """Puts a vertex on the smooth curve between each two of an arc (the four-point scheme)."""
    rounded = arc[:1]
    for index, (a, b) in enumerate(zip(arc, arc[1:])):
        first = min(max(index - 1, 0), len(arc) - 4)
        weights = ([6, 12, -2, 0], [-1, 9, 9, -1], [0, -2, 12, 6])[index - first]
        middle = mesh.add(arc[first:first + 4], [weight / 16 for weight in weights],
                          (mesh.mediapipe_uvs[a] + mesh.mediapipe_uvs[b]) / 2)
        mesh.split(a, b, middle)
        rounded += [middle, b]
    return rounded


def _round_ring(mesh: Mesh, ring: list[int]) -> tuple[list[int], list[int]]:
    """Returns the upper and the lower arc, both from the first corner. Corners stay sharp."""
    half = len(ring) // 2
    return _round(mesh, ring[:half + 1]), _round(mesh, ring[:1] + ring[:half - 1:-1])


def _soften(mesh: Mesh, arc: list[int], opposite: list[int], share: float) -> None:
    inner = [mesh.add([near, far, near, near], [1 - share, share, 0, 0], mesh.mediapipe_uvs[near])
             for near, far in zip(arc[1:-1], opposite[1:-1])]
    for near, added in zip(arc[1:-1], inner):
        mesh.template_uvs[added] = mesh.template_uvs[near]
    mesh.extend(arc, [arc[0], *inner, arc[-1]])


def _raise_forehead(mesh: Mesh) -> None:
    reach = len(HAIRLINE_STEPS_CM)
    edge = [BORDER[index] for index in range(-reach, reach + 1)]
    hairline = []
    for index, vertex in enumerate(edge[1:-1], 1 - reach):
        step = array(HAIRLINE_STEPS_CM[abs(index)]) * (np.sign(index), 1, 1)
        # As a blend with the nose's bridge and the temples, the step turns and grows with the head.
        corners = [vertex, 168, 127, 356]
        frame = np.vstack([array([mesh.positions[corner] for corner in corners]).T, np.ones(4)])
        weights = np.linalg.solve(frame, [*(mesh.positions[vertex] + step), 1])
        hairline.append(mesh.add(corners, list(weights), mesh.mediapipe_uvs[vertex]))
    mesh.extend(edge, [edge[0], *hairline, edge[-1]])
    mesh.forehead = edge[2:-2]


def build(face: Face, model: Model) -> Mesh:
    mesh = Mesh(face, model)
    _round_ring(mesh, OUTER_LIPS)
    for ring, share in zip(OPENINGS, RIM_SHARES):
        upper, lower = _round_ring(mesh, ring)
        _soften(mesh, upper, lower, share)
        _soften(mesh, lower, upper, share)
    _raise_forehead(mesh)
    return mesh
