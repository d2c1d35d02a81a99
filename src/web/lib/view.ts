/** fsk_fit */
export const FITS = ['fill', 'inside', 'stretch'] as const;

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How the upright, unmirrored picture maps into the output. */
export interface View {
  /** The part of the picture to show, in fractions of its size. Default: all. */
  crop?: Rect;
  /** Flips the picture, as a selfie preview does. Stickers are not flipped, so text reads. */
  mirrored?: boolean;
  /** With `mirrored`, flips the stickers too. */
  mirrorStickers?: boolean;
  /** Clockwise, a multiple of 90. */
  rotationDegrees?: number;
  /** Default: `fill`. */
  fit?: typeof FITS[number];
}

export type Picture = HTMLVideoElement | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas |
  ImageBitmap | ImageData | VideoFrame;

export interface Size {
  width: number;
  height: number;
}

/** @internal In the picture's own pixels, whatever size the page shows it at. */
export function sizeOf(picture: Picture | Size): Size {
  if ('videoWidth' in picture) {
    return { width: picture.videoWidth, height: picture.videoHeight };
  }
  if ('naturalWidth' in picture) {
    return { width: picture.naturalWidth, height: picture.naturalHeight };
  }
  if ('displayWidth' in picture) {
    return { width: picture.displayWidth, height: picture.displayHeight };
  }
  return { width: picture.width, height: picture.height };
}
