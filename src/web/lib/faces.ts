// The faces as the library follows them.
import type { Library } from './library.js';
import type { Rect } from './view.js';

/** fsk_signal */
export const SIGNALS = [
  'mouthOpen', 'smile', 'leftEyeClosed', 'rightEyeClosed', 'browsRaised', 'nod', 'shake',
] as const;

const SURFACE_VERTEX_COUNT = 468;

/** In the upright, unmirrored picture. */
export interface FaceState {
  id: number;
  /** In radians. */
  yaw: number;
  pitch: number;
  roll: number;
  /** From 0 to 1: those that the tracker's points are enough to measure. */
  signals: Partial<Record<typeof SIGNALS[number], number>>;
}

/** In pixels from the canvas's top-left. */
export interface FaceGeometry {
  id: number;
  /** x and y of each of the 106. */
  landmarks: Float32Array;
  box: Rect;
  /** Column-major, from metres around the point between the eyes, to pixels once divided by w. */
  viewFromHead: Float32Array;
}

/** MediaPipe's 468 vertices, in the upright, unmirrored picture. */
export interface FaceSurface {
  /** It is made of the tracker's own points. Otherwise it is fitted. */
  measured: boolean;
  /** x, y and z of each, in pixels. */
  positions: Float32Array;
  normals: Float32Array;
  /** x and y of the left and the right one. */
  irisCenters: Float32Array;
  width: number;
  height: number;
}

export interface FaceMesh {
  /** u and v of each vertex, from the top-left. */
  uvs: Float32Array;
  /** Three for each triangle. */
  indices: Uint16Array;
  /** Those after these close the eyes and the mouth. */
  skinTriangleCount: number;
}

/** @internal */
export function readFaces(library: Library, player: number): FaceState[] {
  type Stored = Omit<FaceState, 'signals'> & { signals: Float32Array; availableSignals: number };
  return library
    .list<Stored>('face_state', (index, to) => library.wasm._fsk_player_get_face(player, index, to))
    .map(({ signals, availableSignals, ...face }) => ({
      ...face,
      signals: Object.fromEntries(SIGNALS.map((name, index) => [name, signals[index]])
        .filter((_, index) => availableSignals & (1 << index))),
    }));
}

/** @internal */
export function readMesh(library: Library, type: string, fill: (to: number) => void): FaceMesh {
  const {
    uvs, indices, triangleCount, vertexCount = SURFACE_VERTEX_COUNT,
    skinTriangleCount = triangleCount,
  } = library.get<Record<string, number>>(type, fill);
  return {
    uvs: new Float32Array(library.copyOf(uvs, vertexCount * 8)),
    indices: new Uint16Array(library.copyOf(indices, triangleCount * 6)),
    skinTriangleCount,
  };
}
