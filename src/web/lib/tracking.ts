// What a face tracker reports. include/facesticker/tracking.h explains the layouts and the axes.
import { StickerError, indexOf } from './error.js';
import type { Scratch } from './library.js';
import type { Values } from './structs.js';
import type { Rect } from './view.js';

/** fsk_layout */
export const LAYOUTS = [
  'facepp106', 'mediapipe468', 'mediapipe478', 'ibug68', 'table', 'contours', 'mlkit133',
  'vision76',
] as const;

/** fsk_feature */
export const FEATURES = [
  'eye', 'pupil', 'brow', 'browTop', 'browBottom', 'jaw', 'oval', 'noseRidge', 'noseBase',
  'outerLips', 'innerLips', 'upperLipTop', 'upperLipBottom', 'lowerLipTop', 'lowerLipBottom',
  'mouthCorner',
] as const;

/** fsk_shape_order */
export const SHAPE_ORDERS = ['arkit', 'mediapipe'] as const;

const SHAPE_COUNT = 52;

/** [x, y], [x, y, z] or an object. */
export type Point = ArrayLike<number> | { x: number; y: number; z?: number };

export interface Face {
  /** For every layout but `contours`. */
  points?: readonly Point[];
  contours?: readonly { feature: typeof FEATURES[number]; points: readonly Point[] }[];
  /** Without one, a face is matched to the nearest one of the last result. */
  id?: number;
  /** In radians. Without them the pose is solved from the points, which is the safer choice. */
  angles?: { yaw: number; pitch: number; roll: number };
  /** With it, points run from 0 to 1 across this box. */
  box?: Rect;
  /** 52 blend-shape weights, from 0 to 1. */
  shapes?: ArrayLike<number>;
}

/** One result of the tracker. No faces means that they are lost. */
export interface Tracking {
  layout: typeof LAYOUTS[number];
  /** Of the tracked picture in pixels, before any turn. */
  width: number;
  height: number;
  faces: readonly Face[];
  /** Points run from 0 to 1 across the picture. Otherwise they are in pixels. */
  normalized?: boolean;
  /** The origin is the bottom-left corner. */
  yUp?: boolean;
  /** The clockwise turn that makes the tracked picture upright. */
  rotationDegrees?: number;
  /** The tracked picture is a mirror image. */
  mirrored?: boolean;
  /** The part of the drawn picture that the tracker saw, in fractions of its size. */
  crop?: Rect;
  /** For the layout `table`: a landmark is the sum of its rows' weighted points. */
  table?: readonly { landmark: number; point: number; weight: number }[];
  shapeOrder?: typeof SHAPE_ORDERS[number];
}

const coordinatesOf = (point: Point) => ('x' in point ? [point.x, point.y, point.z] : point);

function writePoints(scratch: Scratch, points: readonly Point[]): Values {
  const floats = new Float32Array(3 * points.length);
  points.forEach((point, index) => {
    const coordinates = coordinatesOf(point);
    floats[3 * index] = coordinates[0] ?? NaN;
    floats[3 * index + 1] = coordinates[1] ?? NaN;
    floats[3 * index + 2] = coordinates[2] ?? 0;
  });
  return { points: scratch.bytes(floats), pointCount: points.length };
}

function writeFace(scratch: Scratch, face: Face): Values {
  const { points = [], contours = [], id, angles, box, shapes } = face;
  if (shapes && shapes.length !== SHAPE_COUNT) {
    throw new StickerError(
      'argument', `a face has ${shapes.length} shapes, but must have ${SHAPE_COUNT}`);
  }
  return {
    ...writePoints(scratch, points),
    contours: scratch.structs('contour', contours.map((contour) => ({
      feature: indexOf(FEATURES, contour.feature, 'feature'),
      ...writePoints(scratch, contour.points),
    }))),
    contourCount: contours.length,
    id: id ?? 0, hasId: id !== undefined && id !== null,
    ...angles, hasAngles: !!angles,
    boxX: box?.x, boxY: box?.y, boxWidth: box?.width, boxHeight: box?.height, hasBox: !!box,
    shapes: shapes && scratch.bytes(Float32Array.from(shapes)),
  };
}

/** @internal Returns the address of an fsk_tracking. */
export function writeTracking(scratch: Scratch, tracking: Tracking, timeMs: number): number {
  const { layout, faces, table = [], shapeOrder = 'arkit', ...picture } = tracking;
  const first = faces[0]?.points?.[0];
  return scratch.struct('tracking', {
    ...picture,
    timeMs,
    layout: indexOf(LAYOUTS, layout, 'layout'),
    shapeOrder: indexOf(SHAPE_ORDERS, shapeOrder, 'shape order'),
    hasZ: first && coordinatesOf(first)[2] !== undefined,
    pointStrideBytes: 3 * Float32Array.BYTES_PER_ELEMENT,
    faces: scratch.structs('face', faces.map((face) => writeFace(scratch, face))),
    faceCount: faces.length,
    table: scratch.structs('layout_term', table),
    tableCount: table.length,
  });
}
