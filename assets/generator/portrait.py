"""Paints a person on the head model, so that the landmarks lie on the drawing in any pose."""

import numpy as np
from numpy.typing import ArrayLike

from . import head
from .canvas import Canvas, faded, linear, radial
from .curves import Array, array, brush, ellipse, hull, join, mirror, spline, symmetric

WIDTH_PX, HEIGHT_PX = 480, 640
PX_PER_CM = 14.5
ORIGIN_PX = array((240, 392))

SKIN_LIGHT, SKIN, SKIN_SHADE, SKIN_LINE = "#fcd9bb", "#f5c39f", "#d98e6c", "#b8684e"
BLUSH = "#f57f78"
HAIR_LIGHT, HAIR, HAIR_DARK = "#a5684a", "#5f3529", "#351c1b"
INK = "#33191a"

# The fringe falls from a parting over the picture-right eye. Each edge runs from there to an ear.
LONG_FRINGE = [(2.3, -9.7, -3.9), (0.7, -8, -4.7), (-2, -6.7, -4.8), (-4.7, -5.7, -3.4),
               (-6.3, -3.9, -1), (-6.85, -1, 1.1)]
SHORT_FRINGE = [(2.3, -9.7, -3.9), (3.3, -8.2, -3.9), (4.6, -6.8, -3.2), (5.7, -5.4, -2.1),
                (6.5, -3.5, -0.6), (6.85, -1, 1.1)]
# The hair's mass, as level rings: y, half width, half depth, z of the centre.
HAIR_RINGS = spline([
    (-13.2, 0, 0, 2), (-12.85, 2.5, 2.6, 2), (-11.6, 5, 5.1, 2), (-9.2, 7, 7, 2.1),
    (-5.5, 8.25, 7.6, 2.6), (-1, 8.85, 6.4, 4), (3.5, 9.15, 5.2, 4.6), (7, 8.7, 4.4, 4.6),
    (9, 7.3, 3.4, 4.6), (9.6, 5, 2, 4.6)], steps=8)


def _background(canvas: Canvas) -> None:
    canvas.wash(linear((-8, -27), (8, 17), "#bfe3ee", "#d9e3f6", "#f6e0e6"))
    canvas.glow((0, -4), (21, 23), "#ffffff90")
    for x, y, radius in ((-13, -19, 5.5), (13.5, -13, 3.6), (9, -23, 1.8), (-14, 3, 2.4),
                         (15, 6, 4.4)):
        canvas.fill(ellipse((x, y), radius), "#ffffff38")


class _Portrait:
    def __init__(self, canvas: Canvas, pose: head.Pose) -> None:
        self.canvas = canvas
        self.pose = pose
        self.at = pose.project
        self.points = head.model(pose)
        self.face = head.silhouette(pose)
        angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
        self.hair = hull(self.at(join(*(
            np.column_stack([across * np.cos(angles), np.full(72, y), z + deep * np.sin(angles)])
            for y, across, deep, z in HAIR_RINGS))))

    def curve(self, points: ArrayLike, side: int = 1) -> Array:
        """A curve on the head; a side of -1 mirrors it."""
        return self.at(spline(array(points) * (side, 1, 1)))

    def through(self, *indices: int, shift: ArrayLike = (0, 0, 0)) -> Array:
        return self.curve(self.points[list(indices)] + array(shift))

    def paint(self) -> None:
        self.hair_mass()
        self.nape()
        self.body()
        for side in (1, -1):
            self.ear(side)
        self.skin()
        with self.canvas.inside(self.face):
            for side in (1, -1):
                self.eye(side)
                self.brow(side)
            self.nose()
            self.mouth()
        self.fringe()

    def hair_mass(self) -> None:
        canvas = self.canvas
        with canvas.inside(self.hair):
            canvas.wash(radial(self.at((-2.5, -10, -2)), 21, "#7d4834", HAIR, "#4a2822", HAIR_DARK))
            canvas.airbrush(self.hair, faded(HAIR_DARK, 0.6), 2.2, closed=True)
            for side in (1, -1):
                for x in (7.3, 8.2):
                    strand = [(x - 0.4, -3, 4), (x + 0.3, 2, 4), (x, 6, 4), (x - 1.7, 8.7, 4)]
                    canvas.fill(brush(self.curve(strand, side), (0, 0.2, 0)), "#a5684a48")

    def nape(self) -> None:
        with self.canvas.inside(self.hair):
            self.canvas.glow(self.at((0, 7, 4)), (8, 6), "#200f10d0")

    def body(self) -> None:
        canvas = self.canvas
        left, right = self.at([(-3.5, 4, 2), (3.5, 4, 2)])
        side = [(-3.15, 8.6), (-3.5, 11), (-5.6, 12.6)]
        neck = join(spline([left, *side]), (0, 17), spline([right, *mirror(side)])[::-1])
        with canvas.inside(neck):
            canvas.wash(linear((0, 7), (0, 15), "#e5a681", SKIN))
            canvas.fill(self.face + (0.35, 1.5), faded(SKIN_SHADE, 0.5))
            canvas.airbrush(neck, faded(SKIN_SHADE, 0.5), 1.6)

        neckline = spline(symmetric([(-4.3, 11.5), (-3.6, 13), (-2, 14.1), (0, 14.5)]))
        shoulder = spline([(-14.6, 18), (-13.4, 15.2), (-10.6, 13.5), (-7, 12.5), (-4.3, 11.5)])
        jumper = join(shoulder, neckline, mirror(shoulder)[::-1])
        canvas.airbrush(neckline[6:-6], faded(SKIN_SHADE, 0.6), 1.1)
        with canvas.inside(jumper):
            canvas.wash(linear((-10, 11), (10, 20), "#4fb8ae", "#2f9294"))
            canvas.airbrush(jumper[:-1], "#1c6a7660", 2)
            canvas.stroke(neckline, "#1f747c70", 2.5)
            canvas.stroke(neckline, linear((-4, 11), (4, 16), "#fff8ec", "#eadfd3"), 2.1)
            crease = brush(spline([(10, 15), (9.5, 16.2), (9.4, 18)]), (0, 0.18, 0.25))
            for outline in (crease, mirror(crease)):
                canvas.fill(outline, "#1c6a7660")

    def ear(self, side: int) -> None:
        canvas = self.canvas
        outline = self.curve([(6.2, -1.6, 1.6), (7.2, -2.7, 2.3), (8.1, -2.4, 3.3),
                              (8.3, -0.8, 3.5), (7.8, 0.9, 2.8), (7.1, 1.9, 2.1), (6, 1.4, 1.6)],
                             side)
        with canvas.inside(outline):
            canvas.wash("#f1b592")
            canvas.glow(self.at((side * 7.1, -0.5, 2.3)), (1, 1.7), "#cf765fb0")
            fold = [(7.1, -1.7, 2.2), (7.65, -1.95, 2.8), (7.8, -0.9, 3), (7.3, 0.5, 2.4)]
            canvas.fill(brush(self.curve(fold, side), (0, 0.22, 0.14, 0)), faded(SKIN_LINE, 0.7))
        stud = self.at((side * 7.15, 1.45, 2.2))
        canvas.fill(ellipse(stud, 0.33), radial(stud - 0.12, 0.5, "#fff6cf", "#f4c04e", "#c98a2b"))

    def skin(self) -> None:
        canvas = self.canvas
        with canvas.inside(self.face):
            canvas.wash(radial(self.at((-1.2, -2, -5)), 11.5, SKIN_LIGHT, "#f9cfae", "#f0b791"))
            canvas.airbrush(self.face - (0.3, 0.15), faded(SKIN_SHADE, 0.5), 2, closed=True)
            canvas.glow(self.at((0, 7 + self.pose.mouth, -4.8)), (1.7, 0.9), "#ffe6cf70")
            for side in (1, -1):
                cheek = array((side * 4.1, 1 - 0.4 * self.pose.smile, -3.7))
                canvas.glow(self.at(cheek), (2.5, 1.9), faded(BLUSH, 0.36 + 0.14 * self.pose.smile))
                canvas.glow(self.at((side * 3, -3.3, -3.9)), (2.3, 1.4), faded(SKIN_SHADE, 0.36))
                for x, y in ((-1.3, -1.3), (-0.5, -0.9), (0.3, -1.3), (0.8, -0.7), (-1.1, -0.5)):
                    freckle = self.at(cheek + (side * x, y, 0.4 * x))
                    canvas.fill(ellipse(freckle, 0.075), faded(SKIN_LINE, 0.42))

    def eye(self, side: int) -> None:
        """Its curves run from the outer corner to the inner."""
        canvas, blink = self.canvas, self.pose.blink
        upper, lower, pupil = (((52, 53, 72, 54, 55), (52, 57, 73, 56, 55), 104) if side < 0 else
                               ((61, 60, 75, 59, 58), (61, 62, 76, 63, 58), 105))
        top, bottom = self.through(*upper), self.through(*lower)
        with canvas.inside(join(top, bottom[::-1])):
            canvas.wash("#fffaf6")
            # She keeps half an eye on the camera as she turns.
            gaze = self.points[pupil] + (self.pose.yaw * 0.009 - side * 0.04, 0, 0)
            with canvas.moved(self.at(gaze)):
                canvas.fill(ellipse((0, 0), 0.7), "#3a2019")
                canvas.fill(ellipse((0, 0), 0.61), linear((0, -0.4), (0, 0.6), HAIR, "#b5793c"))
                canvas.fill(ellipse((0, -0.02), 0.33), "#1d0e0e")
                canvas.fill(ellipse((-0.25, -0.22), 0.17), "#ffffff")
                canvas.fill(ellipse((0.28, 0.25), 0.07), "#ffffffc0")
            canvas.airbrush(top, "#5a303060", 0.6)
        canvas.fill(brush(bottom, (0.13, 0.09, 0.03)), faded(SKIN_LINE, 0.75))
        lash_line = self.through(*upper, shift=(0, -0.07, 0))
        canvas.fill(brush(lash_line, (0.2, 0.27, 0.2, 0.05)), INK)
        for index, reach in ((upper[0], (0.55, -0.3)), (upper[1], (0.5, -0.36 + 0.75 * blink))):
            root = self.points[index] + (-side * 0.08, -0.06, 0)
            tip = root + (side * reach[0], reach[1], 0.1)
            lash = self.curve([root, (root + tip) / 2 + (side * 0.05, 0.07, 0), tip])
            canvas.fill(brush(lash, (0.24, 0.15, 0)), INK)
        crease = [(4.45, -3.3, -3.3), (3.3, -3.83, -4), (2.05, -3.45, -4)]
        canvas.fill(brush(self.curve(crease, side), (0, 0.1, 0)),
                    faded(SKIN_LINE, 0.55 - 0.35 * blink))

    def brow(self, side: int) -> None:
        indices = ((33, 34, 35, 36, 37, 67, 66, 65, 64, 33) if side < 0 else
                   (42, 41, 40, 39, 38, 68, 69, 70, 71, 42))
        outline = self.through(*indices)
        self.canvas.fill(outline, linear(outline[0], outline[52], HAIR, HAIR, "#8a553c"))

    def nose(self) -> None:
        canvas = self.canvas
        canvas.glow(self.at((0.15, 1.95, -5.8)), (1.6, 0.65), faded(SKIN_SHADE, 0.6))
        canvas.glow(self.at((0, 0.7, -6.8)), (1.7, 1.35), faded(BLUSH, 0.36))
        for side in (1, -1):
            turned_away = max(0, -side * self.pose.yaw / 25)
            ridge = self.curve([(1, -3.3, -4.9), (0.65, -1.8, -5.8), (0.8, -0.4, -6.5),
                                (0.95, 0.6, -6.8)], side)
            canvas.airbrush(ridge, faded(SKIN_SHADE, 0.17 + 0.09 * side + 0.25 * turned_away), 0.9)
            wing = self.curve([(1.35, 0.35, -5.4), (1.6, 1, -5.3), (1.25, 1.55, -5.5)], side)
            canvas.fill(brush(wing, (0, 0.14, 0.03)), faded(SKIN_LINE, 0.6 - 0.4 * turned_away))
            nostril = self.curve([(1.08, 1.5, -5.7), (0.72, 1.45, -6.1), (0.35, 1.68, -6.3)], side)
            canvas.fill(brush(nostril, (0.03, 0.24, 0.03)), faded(SKIN_LINE, 0.9))
        base = self.curve([(-0.5, 1.6, -6.3), (0, 1.8, -6.4), (0.5, 1.6, -6.3)])
        canvas.fill(brush(base, (0, 0.12, 0)), faded(SKIN_LINE, 0.6))
        canvas.airbrush(self.through(44, 45, shift=(-0.1, 0, 0.3)), "#fff0de60", 0.7)
        canvas.glow(self.at((-0.15, 0.35, -7.3)), (0.55, 0.42), "#fff3e4d0")

    def mouth(self) -> None:
        canvas = self.canvas
        top = self.through(84, 96, 97, 98, 99, 100, 90)
        bottom = self.through(96, 103, 102, 101, 100)
        lower_edge = self.through(90, 91, 92, 93, 94, 95, 84)
        canvas.glow(self.at(self.points[93] + (0, 0.3, 0.2)), (1.5, 0.55), faded(SKIN_SHADE, 0.5))
        canvas.fill(join(top, lower_edge), "#e87b78")
        canvas.fill(join(self.through(84, 85, 86, 87, 88, 89, 90), top[::-1]), "#d65f63")
        shine = (self.points[93] + self.points[102]) / 2 - (0.25, 0.03, 0.1)
        canvas.glow(self.at(shine), (0.95, 0.24), "#ffd9d0b0")

        opening = self.through(96, 97, 98, 99, 100)
        with canvas.inside(join(opening, bottom[::-1])):
            canvas.wash("#5c1f2b")
            tongue = self.at(self.points[102] + (0, 0.1, 0.6))
            canvas.fill(ellipse(tongue, (1.35, 0.8)), radial(tongue, 1.4, "#f08a8c", "#cf5a68"))
            bite = self.curve(self.points[96:101] + np.outer((0, 1, 1, 1, 0), (0, 0.5, 0)))
            canvas.fill(join(opening - (0, 0.2), bite[::-1]), "#fffaf3")
        canvas.fill(brush(top, (0.1, 0.13, 0.1, 0.13, 0.1)), "#93393f")
        for side, corner in ((-1, 84), (1, 90)):
            dimple = self.points[corner] + array([(-0.14, -0.24, 0), (0.08, -0.08, 0),
                                                  (0.17, 0.18, 0)]) * (side, 1, 1)
            canvas.fill(brush(self.curve(dimple), (0, 0.12, 0)), faded(SKIN_LINE, 0.75))

    def fringe(self) -> None:
        canvas = self.canvas
        # On the far side the hairline passes out of sight behind the temple.
        aside = np.outer((0, 0, 0, 0.1, 0.5, 1), (self.pose.yaw / 25, 0, 0))
        hairline = join(self.curve(array(LONG_FRINGE) - np.maximum(aside, 0))[::-1],
                        self.curve(array(SHORT_FRINGE) - np.minimum(aside, 0)))
        with canvas.inside(self.face):
            canvas.airbrush(hairline + (0.1, 0.3), faded(SKIN_SHADE, 0.75), 1.5)
        over_ear = array([(7.15, -2.6, 1.9), (8, -3, 3), (14, -3, 3), (14, -20, 3)])
        right = over_ear - 2 * np.minimum(aside[-1], 0)
        left = mirror(over_ear) - 2 * np.maximum(aside[-1], 0)
        with canvas.inside(join(hairline, self.at(right), self.at(left)[::-1])):
            self.hair_mass()
            with canvas.inside(self.hair):
                self.strands(LONG_FRINGE, -1, 9)
                self.strands(SHORT_FRINGE, 1, 5)
                parting = self.curve([LONG_FRINGE[0], (2.3, -11.4, -2.2), (1.7, -12.8, 1)])
                canvas.fill(brush(parting, (0.25, 0.16, 0)), HAIR_DARK)

    def strands(self, edge: ArrayLike, side: int, count: int) -> None:
        """Locks that fan out between the fringe's edge and the top of the head."""
        outer = array([(1.7, -12.8, 1), (1.7 + side * 2.4, -12.5 - 0.4 * (side < 0), 1),
                       (side * 5, -11.2, 1), (side * 6.9, -8.8, 1.3), (side * 7.9, -5.6, 2),
                       (side * 8.1, -3, 2.8)])
        for index in range(count):
            share = (index + 0.7) / (count + 0.4)
            lock = self.curve(array(edge) * (1 - share) + outer * share)
            if index % 2:
                self.canvas.fill(brush(lock, (0, 0.17, 0.12, 0)), faded(HAIR_DARK, 0.5))
            else:
                self.canvas.fill(brush(lock[4:52], (0, 0.2, 0.1, 0)), faded(HAIR_LIGHT, 0.5))
            start = 12 + index * 5 % 7
            self.canvas.fill(brush(lock[start:start + 17], (0, 0.42, 0)), "#d9996c48")


def _canvas() -> Canvas:
    left, top = -ORIGIN_PX / PX_PER_CM
    return Canvas((left, top, WIDTH_PX / PX_PER_CM, HEIGHT_PX / PX_PER_CM), PX_PER_CM)


def paint(pose: head.Pose) -> Canvas:
    canvas = _canvas()
    _background(canvas)
    _Portrait(canvas, pose).paint()
    return canvas


def person_mask(pose: head.Pose) -> Canvas:
    person, mask = _canvas(), _canvas()
    _Portrait(person, pose).paint()
    mask.wash("#000000")
    mask.context.identity_matrix()
    mask.context.set_source_rgb(1, 1, 1)
    mask.context.mask_surface(person.surface)
    return mask


def landmarks_px(pose: head.Pose) -> Array:
    return ORIGIN_PX + PX_PER_CM * head.landmarks(pose)
