// Takes MediaPipe's results as they come, from Tasks Vision and from the older Solutions. Only
// their shapes are described here, so the package does not depend on either.
import { StickerError } from './error.js';
import type { Mask } from './masks.js';
import type { Point, Tracking } from './tracking.js';
import { type Picture, type Size, sizeOf } from './view.js';

export type MediaPipeFaces = {
  faceLandmarks: readonly (readonly Point[])[];
  faceBlendshapes?: readonly { categories: readonly { score: number }[] }[];
} | { multiFaceLandmarks: readonly (readonly Point[])[] };

export type MediaPipeSegmentation = {
  confidenceMasks?: readonly (Size & { getAsFloat32Array(): Float32Array })[];
} | { segmentationMask: Picture };

/**
 * From the result of Face Landmarker or Face Mesh, for `submitFaces` or `drawPhoto`.
 * @param picture The one that was tracked, or its size.
 */
export function trackingFromMediaPipe(result: MediaPipeFaces, picture: Picture | Size): Tracking {
  const isTask = 'faceLandmarks' in result;
  // Some versions of Face Mesh leave the list out when there is no face.
  const found = (isTask ? result.faceLandmarks : result.multiFaceLandmarks) ?? [];
  const shapes = isTask ? result.faceBlendshapes : undefined;
  return {
    ...sizeOf(picture),
    layout: found[0]?.length === 468 ? 'mediapipe468' : 'mediapipe478',
    normalized: true,
    shapeOrder: 'mediapipe',
    faces: found.map((points, face) => (
      { points, shapes: shapes?.[face]?.categories.map(({ score }) => score) })),
  };
}

/**
 * From the result of Image Segmenter or Selfie Segmentation, for `setMask`. Call both while the
 * result is valid, which is within its callback.
 * @param category The index of one of the model's classes, such as hair. By default the person:
 *     the model's only class, or else all but its first, which is the background.
 */
export function maskFromMediaPipe(result: MediaPipeSegmentation, category?: number): Mask {
  if ('segmentationMask' in result) {
    return result.segmentationMask;
  }
  const masks = result.confidenceMasks ?? [];
  const mask = masks[category ?? 0];
  if (!mask) {
    throw new StickerError('argument', masks.length > 0
      ? `the category is ${category}, but the result has ${masks.length}`
      : 'the result has no confidence masks; create the segmenter with outputConfidenceMasks');
  }
  const values = mask.getAsFloat32Array();
  const isBackground = category === undefined && masks.length > 1;
  const data = isBackground ? values.map((value) => 1 - value) : values;
  return { width: mask.width, height: mask.height, data };
}
