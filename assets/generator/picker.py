"""A "which one are you" card over the forehead, and hearts or stars when it stops."""

from pathlib import Path

from .canvas import Canvas, linear
from .cat import nose, whiskers
from .curves import ellipse, spline
from .motifs import CANDY, gold_star, heart, sparkle
from .pack import Art, Pack

CARD = spline([(-3.6, -3.6), (0, -4), (3.6, -3.6), (4, 0), (3.6, 3.6), (0, 4), (-3.6, 3.6),
               (-4, 0)], closed=True)
PARTICLE = (-1.2, -1.2, 2.4, 2.4)


def _cat(canvas: Canvas) -> None:
    with canvas.moved((0, -0.1), scale=0.14):
        whiskers(canvas)
    with canvas.moved(scale=0.3):
        nose(canvas)


def _moon(canvas: Canvas) -> None:
    with canvas.inside(ellipse((0, 0), 0.9)):
        canvas.wash(linear((-1, -1), (1, 1), "#fffbe0", "#ffd970"))
        for centre, radius in (((-0.3, -0.3), 0.2), ((0.35, 0.15), 0.27), ((-0.2, 0.5), 0.13)):
            canvas.fill(ellipse(centre, radius), "#e8b850")


MOTIFS = (gold_star, _cat, sparkle, heart, _moon)


def _card(canvas: Canvas, phase: float) -> None:
    index = round(phase * len(MOTIFS))
    canvas.fill(CARD, CANDY[(4, 1, 5, 3, 4)[index]])
    canvas.stroke(CARD, "#ffffff", 0.45, closed=True)
    with canvas.moved(scale=2.7):
        MOTIFS[index](canvas)


def _icon(canvas: Canvas) -> None:
    with canvas.moved(degrees=-8, scale=0.2):
        _card(canvas, 0)


def build(assets: Path) -> None:
    pack = Pack(assets, "picker", "Which one are you?")
    pack.sticker("card", Art(_card, (-4.5, -4.5, 9, 9), 20, len(MOTIFS), 50), "forehead", pick=2000,
                 follow={"rotation": {"signal": "yaw", "from": -15, "to": 15}})
    pack.nodes[-1]["offsetY"] = -1
    pack.pop_in()
    burst = {"burst": 24, "life": [900, 1400], "y": -0.4, "speed": [1, 2.2], "drag": 2.5,
             "gravity": 1, "size": [0.12, 0.2], "angle": [-30, 30], "stay": True,
             "opacityOverLife": [1, 1, 1, 0]}
    for name, art in (("hearts", Art(lambda canvas, _phase: heart(canvas), PARTICLE, 24)),
                      ("stars", Art(lambda canvas, _phase: gold_star(canvas), PARTICLE, 24))):
        pack.layer("particles", name, art, facePos="forehead", after="card", isloop=0,
                   choice={"group": "prize"}, emitter=burst)
    pack.finish(_icon)
