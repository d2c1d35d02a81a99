"""How the surface's vertices move when the landmarks do.

The skin is taken for a thin plate with openings for the eyes and the mouth, so that one lip or lid
can move without the other. The plate's bending energy gives the covariance of a Gaussian process,
and the process gives each vertex's most likely shift as a weighted sum of the landmarks' shifts.
"""

from collections import defaultdict

import numpy as np

from ..curves import Array, array
from . import sources
from .canonical import VERTEX_COUNT, Face, Indices

UV_WIDTH_CM = 22  # The plate is the face's UV layout, which is nearly free of stretch.
REACH_CM = 1.5  # A shift fades over a few of these.
SHIFT_CM = 0.3  # How far a vertex usually is from its place on the mean face.
STRETCH = 0.02  # And how much the whole face is usually stretched or sheared.
TERM_COUNT = 8

# How far trackers put a landmark from its place on the surface, in centimetres. The eyes' centres
# and the pupils are not on the skin.
ERRORS_CM = np.full(sources.LANDMARK_COUNT, 0.12)
ERRORS_CM[:33] = 0.25
ERRORS_CM[np.r_[52:64, 72:78, 84:104]] = 0.03
ERRORS_CM[[74, 77, 104, 105]] = 100
EXACT_CM = np.where(ERRORS_CM < 1, ERRORS_CM / 5, ERRORS_CM)


def _covariance(face: Face) -> Array:
    plate = face.uvs * UV_WIDTH_CM
    gradients = np.zeros((len(face.skin), 2, VERTEX_COUNT))
    areas = np.zeros(VERTEX_COUNT)
    triangles_of_edge = defaultdict(list)
    for index, (a, b, c) in enumerate(face.skin):
        sides = plate[[b, c]] - plate[a]
        gradients[index][:, [a, b, c]] = np.linalg.inv(sides) @ [[-1, 1, 0], [-1, 0, 1]]
        areas[[a, b, c]] += abs(np.linalg.det(sides)) / 6
        for edge in ((a, b), (b, c), (c, a)):
            triangles_of_edge[min(edge), max(edge)].append(index)
    centres = plate[face.skin].mean(axis=1)
    bends = np.vstack([
        (gradients[pair[0]] - gradients[pair[1]]) * np.sqrt(
            np.linalg.norm(plate[a] - plate[b]) / np.linalg.norm(np.subtract(*centres[pair])))
        for (a, b), pair in triangles_of_edge.items() if len(pair) == 2])
    local = np.linalg.inv(bends.T @ bends + np.diag(areas) / REACH_CM ** 4)
    whole = np.column_stack([np.full(VERTEX_COUNT, 2 * SHIFT_CM), STRETCH * face.positions])
    return array(local * SHIFT_CM ** 2 / np.median(np.diag(local)) + whole @ whole.T)


class Model:
    def __init__(self, face: Face) -> None:
        self._blend = sources.landmarks_from_vertices()
        self._with_landmarks = _covariance(face) @ self._blend.T
        # The canonical face is wider and longer than the faces that trackers report.
        self.mean = self.bent(face.positions, sources.mean_landmarks())

    def _between_landmarks(self, errors_cm: Array) -> Array:
        return array(self._blend @ self._with_landmarks + np.diag(errors_cm ** 2))

    def bent(self, vertices: Array, landmarks: Array) -> Array:
        """The vertices, moved smoothly so that they blend into these landmarks."""
        shifts = landmarks - self._blend @ vertices
        forces = np.linalg.solve(self._between_landmarks(EXACT_CM), shifts)
        return array(vertices + self._with_landmarks @ forces)

    def sparse_weights(self, count: int) -> tuple[Indices, Array]:
        """For the first vertices, the landmarks that tell most about each, and their weights."""
        between = self._between_landmarks(ERRORS_CM)
        landmarks = np.zeros((count, TERM_COUNT), int)
        weights = np.zeros((count, TERM_COUNT))
        for vertex, chosen in enumerate(landmarks):
            unexplained, remaining = self._with_landmarks[vertex], between
            for term in range(TERM_COUNT):
                best = np.argmax(unexplained ** 2 / np.maximum(np.diag(remaining), 1e-9))
                gain = remaining[best] / remaining[best, best]
                unexplained = unexplained - gain * unexplained[best]
                remaining = remaining - np.outer(gain, remaining[best])
                chosen[term] = best
            weights[vertex] = np.linalg.solve(between[np.ix_(chosen, chosen)],
                                              self._with_landmarks[vertex, chosen])
        return landmarks, weights
