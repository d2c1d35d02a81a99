"""The drawn face as a picture and as a looping video, each with its track."""

import json
import subprocess
from pathlib import Path

from . import portrait
from .curves import ease
from .head import Pose

FRAME_MS = 40
FRAME_COUNT = 160

# (seconds, value): she turns, tilts and smiles, nods, raises her brows, and opens her mouth.
PERFORMANCE = {
    "yaw": [(0, 0), (0.7, 25), (1.8, -25), (2.5, 0), (4.6, 0), (5.4, 7), (6.4, 0)],
    "pitch": [(0, 0), (0.7, 3), (1.8, -3), (2.5, 0), (3.6, 0), (3.85, 14), (4.1, -4), (4.35, 10),
              (4.7, -4), (5.7, -3), (6.4, 0)],
    "roll": [(0, 0), (0.7, -3), (1.7, 2), (2.5, -12), (3.2, 11), (3.75, 0)],
    "blink": [(1.08, 0), (1.2, 1), (1.3, 1), (1.44, 0)],
    "smile": [(2, 0), (2.35, 1), (3.4, 1), (3.75, 0)],
    "brows": [(4.45, 0), (4.65, 1), (5.15, 1), (5.45, 0)],
    "mouth": [(4.9, 0), (5.15, 1), (5.9, 1), (6.15, 0)],
}


def pose_at(seconds: float) -> Pose:
    return Pose(**{name: ease(keys, seconds) for name, keys in PERFORMANCE.items()})


def _write_track(path: Path, poses: list[Pose]) -> None:
    frames = ",\n".join(
        json.dumps({"time_ms": index * FRAME_MS,
                    "faces": [{"id": 0, "points": portrait.landmarks_px(pose).round(1).tolist()}]},
                   separators=(",", ":"))
        for index, pose in enumerate(poses))
    path.write_text(f'{{"layout":"facepp106","width":{portrait.WIDTH_PX},'
                    f'"height":{portrait.HEIGHT_PX},"frames":[\n{frames}\n]}}\n')


def _write_video(path: Path, poses: list[Pose]) -> None:
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pixel_format", "bgra",
         "-video_size", f"{portrait.WIDTH_PX}x{portrait.HEIGHT_PX}",
         "-framerate", str(1000 // FRAME_MS), "-i", "-", "-c:v", "libx264", "-crf", "19",
         "-threads", "1", "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "yuv420p",
         "-colorspace", "smpte170m", "-bitexact", "-movflags", "+faststart", str(path)],
        input=b"".join(bytes(portrait.paint(pose).surface.get_data()) for pose in poses),
        check=True)


def build(assets: Path) -> None:
    (assets / "face.png").write_bytes(portrait.paint(Pose()).png())
    (assets / "face-person.png").write_bytes(portrait.person_mask(Pose()).png(palette=256))
    _write_track(assets / "face.json", [Pose()])
    poses = [pose_at(index * FRAME_MS / 1000) for index in range(FRAME_COUNT)]
    _write_track(assets / "demo.json", poses)
    _write_video(assets / "demo.mp4", poses)
