"""The rest of the head, which joins the face's border: a skull, two ears and a neck."""

import numpy as np

from ..curves import Array, array, smoothstep, unit
from .canonical import BORDER, VERTEX_COUNT, Face
from .fit import Model

# A little inside an adult's skull, so that what rests on the scalp stays visible.
CENTRE, RADII, SQUARENESS = array((0, -3.3, 3.5)), array((7.1, 9.2, 8.8)), 2.3
# Rings from the border to the back: how far round each is, and how closely it follows the face.
RINGS = ((0.13, 0.65), (0.3, 0.25), (0.52, 0), (0.76, 0))
# The picture-right ear's outline, from the front of its top round to the lobe, and its root.
EAR = array([(7.2, -2.7, 2.7), (8.1, -3.4, 3.7), (8.7, -2.8, 5), (8.8, -1.3, 5.6), (8.3, 0.4, 5),
             (7.6, 1.7, 4), (7.1, 2.1, 3.1), (6.6, 1.2, 2.4), (6.8, -0.9, 2.3)])
EAR_ROOT, EAR_LEADER = array((6, -0.7, 4.6)), 454
# Level cuts through the neck: y, half its width, and z at its front and back.
NECK = ((2, 5, -0.5, 9.2), (9, 4.7, -0.4, 8.6), (16, 5, 0.6, 9.8))
NECK_SIDES = 12


class Mesh:
    """Its triangles count the face's vertices first, and run anticlockwise from outside."""

    def __init__(self) -> None:
        # A position, the vertex of the face that it follows, and how closely.
        self.vertices: list[tuple[Array, int, float]] = []
        self.triangles: list[tuple[int, int, int]] = []

    def add(self, position: Array, leader: int = 0, share: float = 0) -> int:
        self.vertices.append((position, leader, share))
        return VERTEX_COUNT + len(self.vertices) - 1

    def join(self, ring: list[int], following: list[int]) -> None:
        """Seen from before the first ring, both run clockwise."""
        for index in range(len(ring)):
            a, b, c, d = ring[index - 1], ring[index], following[index], following[index - 1]
            self.triangles += [corners for corners in ((a, b, c), (a, c, d))
                               if len(set(corners)) == 3]

    def close(self, ring: list[int], apex: int) -> None:
        self.join(ring, [apex] * len(ring))


def _radius(direction: Array) -> float:
    return float(np.sum(np.abs(direction / RADII) ** SQUARENESS) ** (-1 / SQUARENESS))


def _add_skull(mesh: Mesh, mean: Array) -> None:
    ring = BORDER
    for progress, share in RINGS:
        following = []
        for vertex in BORDER:
            offset = mean[vertex] - CENTRE
            start = np.arccos(unit(offset)[2])
            angle = start * (1 - progress)
            direction = np.append(unit(offset[:2]) * np.sin(angle), np.cos(angle))
            excess = np.linalg.norm(offset) - _radius(unit(offset))
            radius = _radius(direction) + excess * (1 - smoothstep(0, 0.45, progress))
            following.append(mesh.add(CENTRE + direction * radius, vertex, share))
        mesh.join(ring, following)
        ring = following
    mesh.close(ring, mesh.add(CENTRE + (0, 0, RADII[2])))


def _add_ear(mesh: Mesh, side: int, leader: int) -> None:
    outline = [mesh.add(point * (side, 1, 1), leader, 1) for point in EAR][::side]
    mesh.close(outline, mesh.add(EAR_ROOT * (side, 1, 1), leader, 1))
    mesh.close(outline[::-1], mesh.add(EAR.mean(axis=0) * (side, 1, 1), leader, 1))


def _add_neck(mesh: Mesh) -> None:
    angles = np.linspace(0, 2 * np.pi, NECK_SIDES, endpoint=False)
    rings = [[mesh.add(array((-half_width * np.sin(angle), y,
                              front + (back - front) * (1 - np.cos(angle)) / 2)))
              for angle in angles] for y, half_width, front, back in NECK]
    for ring, following in zip(rings, rings[1:]):
        mesh.join(ring, following)


def build(face: Face, model: Model) -> Mesh:
    mesh = Mesh()
    _add_skull(mesh, model.mean)
    _add_ear(mesh, 1, EAR_LEADER)
    _add_ear(mesh, -1, face.twins[EAR_LEADER])
    _add_neck(mesh)  # The library expects it last.
    return mesh
