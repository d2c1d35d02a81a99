"""Particles, screen layers, a sound, toggles, and triggers that the app fires."""

import io
import math
import wave
from pathlib import Path

import numpy as np

from .canvas import Canvas, linear, radial
from .curves import brush, ellipse, join, spline, star, symmetric
from .motifs import CANDY, gold_star
from .pack import Art, Pack

PARTICLE = (-1, -1, 2, 2)
SAMPLES_PER_SECOND = 8000


def _bunting(canvas: Canvas, _phase: float) -> None:
    for string, (left, right) in enumerate((((-1, 0.2), (17, -0.6)), ((11, -0.6), (31, 2.2)))):
        middle = ((left[0] + right[0]) / 2, (left[1] + right[1]) / 2 + 2.1)
        cord = spline([left, middle, right], steps=28)
        for index in range(7):
            x, y = cord[8 * index + 5] - cord[8 * index + 3]
            with canvas.moved(cord[8 * index + 4], math.degrees(math.atan2(y, x))):
                with canvas.inside([(-1.1, 0), (1.1, 0), (0, 2.7)]):
                    canvas.wash(CANDY[(index + 3 * string) % 6])
                    canvas.wash(linear((0, 0), (0, 2.7), "#00000018", "#ffffff20", "#ffffff40"))
                    for dot in ((-0.45, 0.55), (0.45, 0.55), (0, 1.25)):
                        canvas.fill(ellipse(dot, 0.17), "#ffffffd0")
        canvas.stroke(cord, "#fffaf0", 0.16)


def _balloons(canvas: Canvas, _phase: float) -> None:
    skin = spline(symmetric([(0, -2.5), (1.5, -1.9), (2.05, -0.3), (1.35, 1.6), (0, 2.6)])[:-1],
                  closed=True)
    for x, y, lean, colour in ((3.6, 3, -4, CANDY[4]), (2.3, 8.4, -10, CANDY[0]),
                               (5.5, 6.6, 11, CANDY[2])):
        with canvas.moved((x, y), lean):
            canvas.stroke(spline([(0, 2.6), (0.25, 5), (-0.2, 9), (0, 16)]), "#ffffff", 0.09)
            canvas.fill([(0, 2.3), (-0.35, 3), (0.35, 3)], colour)
            with canvas.inside(skin):
                canvas.wash(colour)
                canvas.wash(radial((-0.7, -1), 3.8, "#ffffff70", "#ffffff00", "#50206040"))
                shine = spline([(-1.5, -0.4), (-1.25, -1.35), (-0.5, -1.95)])
                canvas.fill(brush(shine, (0, 0.35, 0.1)), "#ffffffd0")


def _crown(canvas: Canvas, _phase: float) -> None:
    peaks = ((-5.4, -3.4), (-2.8, -4.5), (0, -5.3), (2.8, -4.5), (5.4, -3.4))
    base = spline([(4.5, 1.6), (0, 2.3), (-4.5, 1.6)])
    outline = join(symmetric([peaks[0], (-3.5, -1.3), peaks[1], (-1.3, -1.7), peaks[2]]), base)
    with canvas.inside(outline):
        canvas.wash(linear((-5, 0), (5, 0), "#f5ae2e", "#ffe98a", "#ffd24d", "#f0a024"))
        canvas.stroke(base, "#d98516", 2.3)
        canvas.stroke(base, linear((-5, 0), (5, 0), "#f5ae2e", "#fff3b0", "#f0a024"), 2)
    canvas.stroke(outline, "#c97812", 0.16, closed=True)
    jewels = [(peak, 0.5, "#ffe0ec") for peak in peaks]
    jewels += [((0, -0.2), 0.85, "#f0325f"), ((-2.7, -0.2), 0.52, "#2f9df0"),
               ((2.7, -0.2), 0.52, "#2fc07a")]
    for centre, radius, colour in jewels:
        with canvas.moved(centre, scale=radius):
            canvas.fill(ellipse((0, 0), 1 + 0.12 / radius), "#c97812")
            canvas.fill(ellipse((0, 0), 1), radial((-0.35, -0.4), 1.5, "#ffffff", *[colour] * 2))


def _tipped_crown(canvas: Canvas, phase: float) -> None:
    with canvas.moved((0.6, 0), 7):
        _crown(canvas, phase)


def _star_glasses(canvas: Canvas, _phase: float) -> None:
    canvas.stroke(spline([(-1.2, -0.4), (0, -0.8), (1.2, -0.4)]), "#ff4f9a", 0.5)
    for side in (1, -1):
        with canvas.moved((side * 3.6, 0), side * 12, 3.3):
            outline = star(5, 0.62)
            canvas.fill(outline, linear((0, -1), (0, 1), "#7a3cf0b0", "#ff7ac050"))
            canvas.stroke(outline, "#c9246f", 0.19, closed=True)
            canvas.stroke(outline, linear((0, -1), (0, 1), "#ffa3cb", "#ff4f9a"), 0.13, closed=True)


def _confetti(canvas: Canvas, phase: float) -> None:
    """White, so that each particle can have its own colour."""
    shapes = ([(-0.9, -0.45), (0.9, -0.45), (0.9, 0.45), (-0.9, 0.45)], ellipse((0, 0), 0.6),
              0.9 * star(5, 0.5))
    canvas.fill(shapes[round(3 * phase)], "#ffffff")


def _spark(canvas: Canvas, _phase: float) -> None:
    canvas.fill(ellipse((0, 0), 1), radial((0, 0), 1, "#ffffff", "#ffffffc0", "#ffffff00"))


def _chime() -> bytes:
    """A rising major chord, as a WAV file."""
    time = np.arange(int(0.7 * SAMPLES_PER_SECOND)) / SAMPLES_PER_SECOND
    signal = np.zeros_like(time)
    for index, hertz in enumerate((784, 988, 1175, 1568)):
        age = np.maximum(time - 0.07 * index, 0)
        signal += np.sin(2 * np.pi * hertz * age) * np.minimum(age * 300, 1) * np.exp(-9 * age)
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, SAMPLES_PER_SECOND, 0, "NONE", ""))
        faded = signal * np.minimum(10 * time[::-1], 1)
        sound.writeframes(np.rint(128 + 55 * faded).astype(np.uint8).tobytes())
    return file.getvalue()


def _icon(canvas: Canvas) -> None:
    with canvas.moved((0, 0.36), -8, 0.15):
        _crown(canvas, 0)
    with canvas.moved((0.62, -0.7), 15, 0.24):
        gold_star(canvas)


def build(assets: Path) -> None:
    pack = Pack(assets, "party", "Party", appTriggers=["midnight"])
    lights = {"rate": 6, "life": [4000, 7000], "x": [-0.5, 0.5], "y": [-0.9, 0.9], "speed": 0.02,
              "size": [0.06, 0.16], "colors": CANDY[:3], "opacityOverLife": [0, 0.6, 0.6, 0]}
    pack.layer("particles", "spark", Art(_spark, PARTICLE, 24), name="lights", blend="screen",
               emitter=lights)
    firework = {"burst": 160, "life": [700, 1200], "speed": [0.4, 1], "drag": 3, "gravity": 0.25,
                "size": 0.025, "colorOverLife": ["#ffffff", CANDY[2], CANDY[0]],
                "opacityOverLife": [1, 1, 1, 0]}
    pack.nodes.append({"type": "particles", "dirname": "spark", "name": "firework",
                       "pin": "topRight", "offsetX": -0.3, "offsetY": 0.3, "trigger": "midnight",
                       "blend": "add", "emitter": firework})
    pack.layer("screen", "bunting", Art(_bunting, (0, 0, 30, 6), 24, palette=96), pin="top",
               ratio=1)
    pack.layer("screen", "balloons", Art(_balloons, (-0.5, 0, 9, 16), 20, palette=96),
               pin="bottomLeft", ratio=0.28)
    pack.sticker("crown", Art(_tipped_crown, (-7, -6.5, 14, 10), palette=96), "crown")
    pack.sticker("star_glasses", Art(_star_glasses, (-7.5, -4, 15, 8), palette=96), "eyes",
                 trigger="nod", triggerMode="toggle", fadeIn=150, fadeOut=150)
    confetti = {"rate": 200, "period": 1200, "life": 3000, "x": [-0.55, 0.55], "y": -0.03,
                "direction": [150, 210], "speed": [0.3, 1], "gravity": [0.8, 1.4], "drag": 1.6,
                "size": [0.03, 0.05], "angle": [0, 360], "spin": [-200, 200],
                "flutter": [200, 600], "colors": CANDY, "opacityOverLife": [1, 1, 1, 1, 1, 0]}
    pack.layer("particles", "confetti", Art(_confetti, PARTICLE, 20, 3), pin="top", trigger="tap",
               sound="chime.wav", emitter=confetti)
    pack.write("chime.wav", _chime())
    pack.finish(_icon, palette=96)
