"""A model of meshes, joints and clips, and how it is written as binary glTF."""

import json
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .canvas import Canvas
from .curves import Array, array, join
from .icon import draw_meshes
from .mesh import Material, Mesh

METRES_PER_CM = 0.01
KEYS_PER_SECOND = 30
COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963

Json = dict[str, Any]


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: ArrayLike  # In the model's space. At rest, no joint is turned.


@dataclass(frozen=True)
class Motion:
    """How far a joint is from rest."""

    shift: tuple[float, float, float] = (0, 0, 0)
    degrees: tuple[float, float, float] = (0, 0, 0)
    scale: tuple[float, float, float] = (1, 1, 1)


@dataclass(frozen=True)
class Clip:
    seconds: float
    pose: Callable[[float], dict[str, Motion]]  # By joint, at a time in seconds.


@dataclass(frozen=True)
class Model:
    meshes: list[Mesh]
    joints: dict[str, Joint] = field(default_factory=dict)
    clips: dict[str, Clip] = field(default_factory=dict)

    def glb(self, name: str) -> bytes:
        return _Writer(self, name).finish()

    def draw_icon(self, canvas: Canvas) -> None:
        draw_meshes(self.meshes, canvas)


def _linear(colours: Array) -> Array:
    rgb = colours[:, :3]
    return np.hstack([np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4),
                      colours[:, 3:]])


def _quaternion(degrees: tuple[float, float, float]) -> list[float]:
    half = np.radians(degrees) / 2
    (sx, sy, sz), (cx, cy, cz) = np.sin(half), np.cos(half)
    return [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz]


class _Writer:
    def __init__(self, model: Model, name: str) -> None:
        self.model = model
        self.binary = bytearray()
        self.joint_names = list(model.joints)
        self.target_names = sorted({target for mesh in model.meshes for target in mesh.targets})
        self.document: Json = {"asset": {"version": "2.0", "generator": "facesticker assets"}}

        for joint_name in model.joints:
            children = [index for index, joint in enumerate(model.joints.values())
                        if joint.parent == joint_name]
            self.add("nodes", {"name": joint_name, "translation": self.rest(joint_name).tolist(),
                               **({"children": children} if children else {})})
        materials = dict.fromkeys(mesh.material for mesh in model.meshes)
        mesh: Json = {"name": name, "primitives": [self.primitive(each) for each in materials]}
        if self.target_names:
            mesh["extras"] = {"targetNames": self.target_names}
        node = {"name": name, "mesh": self.add("meshes", mesh)}
        roots = [0] if model.joints else []
        if model.joints:
            node["skin"] = self.skin()
        self.document["scene"] = self.add("scenes", {"nodes": [*roots, self.add("nodes", node)]})
        for clip_name, clip in model.clips.items():
            self.animation(clip_name, clip)

    def add(self, kind: str, item: Json) -> int:
        self.document.setdefault(kind, []).append(item)
        return len(self.document[kind]) - 1

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def accessor(self, values: NDArray[Any], target: int | None = None, bounded: bool = False,
                 **keys: object) -> int:
        """One element a row. With `sparse` among the keys, only the description is written."""
        if values.dtype.kind == "f":
            values = values.astype(np.float32)
        if bounded:
            keys |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        if "sparse" not in keys:
            keys["bufferView"] = self.view(values.tobytes(), target)
        return self.add("accessors", {"componentType": COMPONENT_TYPES[values.dtype.name],
                                      "type": ELEMENT_TYPES[values.shape[1]],
                                      "count": len(values), **keys})

    def rest(self, name: str) -> Array:
        joint = self.model.joints[name]
        origin = self.model.joints[joint.parent].position if joint.parent else 0
        return array((array(joint.position) - array(origin)) * METRES_PER_CM).round(6)

    def material(self, material: Material) -> int:
        surface: Json = {"metallicFactor": material.metallic,
                         "roughnessFactor": material.roughness}
        if material.texture:
            image = self.add("images", {"bufferView": self.view(material.texture),
                                        "mimeType": "image/png"})
            surface["baseColorTexture"] = {"index": self.add("textures", {"source": image})}
        item: Json = {"name": material.name, "pbrMetallicRoughness": surface}
        if material.blend:
            item["alphaMode"] = "BLEND"
        if material.unlit:
            item["extensions"] = {"KHR_materials_unlit": {}}
        elif material.transmission:
            item["extensions"] = {
                "KHR_materials_transmission": {"transmissionFactor": material.transmission}}
        for name in item.get("extensions", {}):
            used = self.document.get("extensionsUsed", [])
            self.document["extensionsUsed"] = sorted({name, *used})
        return self.add("materials", item)

    def primitive(self, material: Material) -> Json:
        """All the meshes of one material."""
        meshes = [mesh for mesh in self.model.meshes if mesh.material == material]
        starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
        indices = np.vstack([mesh.triangles + start for mesh, start in zip(meshes, starts)])
        positions = join(*(mesh.positions for mesh in meshes)) * METRES_PER_CM
        attributes = {
            "POSITION": self.accessor(positions, VERTEX_BUFFER, bounded=True),
            "NORMAL": self.accessor(join(*(mesh.normals for mesh in meshes)), VERTEX_BUFFER)}
        if material.texture:
            attributes["TEXCOORD_0"] = self.accessor(join(*(mesh.uvs for mesh in meshes)),
                                                     VERTEX_BUFFER)
        else:
            colours = np.rint(_linear(join(*(mesh.colours for mesh in meshes))) * 65535)
            attributes["COLOR_0"] = self.accessor(colours.astype(np.uint16), VERTEX_BUFFER,
                                                  normalized=True)
        if self.joint_names:
            attributes |= self.influences(meshes)
        item: Json = {
            "attributes": attributes, "material": self.material(material),
            "indices": self.accessor(indices.reshape(-1, 1).astype(np.uint16), INDEX_BUFFER)}
        if self.target_names:
            item["targets"] = [self.target(name, meshes) for name in self.target_names]
        return item

    def influences(self, meshes: list[Mesh]) -> dict[str, int]:
        shares = join(*(np.column_stack([mesh.weights.get(name, np.zeros(len(mesh.positions)))
                                         for name in self.joint_names]) for mesh in meshes))
        shares = np.pad(shares, ((0, 0), (0, 3)))  # A vertex lists four, even of fewer joints.
        joints = np.argsort(-shares, axis=1, kind="stable")[:, :4]
        weights = np.rint(np.take_along_axis(shares, joints, axis=1) * 255)
        weights[:, 0] += 255 - weights.sum(axis=1)
        return {"JOINTS_0": self.accessor((joints * (weights > 0)).astype(np.uint8), VERTEX_BUFFER),
                "WEIGHTS_0": self.accessor(weights.astype(np.uint8), VERTEX_BUFFER,
                                           normalized=True)}

    def target(self, name: str, meshes: list[Mesh]) -> Json:
        shifts = join(*(mesh.targets.get(name, 0 * mesh.positions) for mesh in meshes))
        shifts = (shifts * METRES_PER_CM).round(6).astype(np.float32)
        # A sparse accessor may not be empty, so the first vertex is always listed.
        moved = np.union1d([0], np.flatnonzero(shifts.any(axis=1))).astype(np.uint16)
        sparse = {"count": len(moved),
                  "indices": {"bufferView": self.view(moved.tobytes()),
                              "componentType": COMPONENT_TYPES["uint16"]},
                  "values": {"bufferView": self.view(shifts[moved].tobytes())}}
        return {"POSITION": self.accessor(shifts, bounded=True, sparse=sparse)}

    def skin(self) -> int:
        inverses = np.tile(np.eye(4).ravel(), (len(self.joint_names), 1))
        inverses[:, 12:15] = [-array(joint.position) * METRES_PER_CM
                              for joint in self.model.joints.values()]
        return self.add("skins", {"joints": list(range(len(self.joint_names))),
                                  "inverseBindMatrices": self.accessor(inverses)})

    def animation(self, name: str, clip: Clip) -> None:
        times = np.linspace(0, clip.seconds, round(clip.seconds * KEYS_PER_SECOND) + 1)
        poses = [clip.pose(time) for time in times]
        clock = self.accessor(times[:, None], bounded=True)
        channels: list[Json] = []
        samplers: list[Json] = []
        for joint in poses[0]:
            motions = [pose[joint] for pose in poses]
            tracks = {
                "translation": self.rest(joint) + array([m.shift for m in motions]) * METRES_PER_CM,
                "rotation": array([_quaternion(m.degrees) for m in motions]),
                "scale": array([m.scale for m in motions])}
            for path, values in tracks.items():
                if np.ptp(values, axis=0).any():
                    channels.append({"sampler": len(samplers), "target": {
                        "node": self.joint_names.index(joint), "path": path}})
                    samplers.append({"input": clock, "output": self.accessor(values)})
        self.add("animations", {"name": name, "channels": channels, "samplers": samplers})

    def finish(self) -> bytes:
        self.add("buffers", {"byteLength": len(self.binary)})
        text = json.dumps(self.document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
