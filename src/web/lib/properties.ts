// Names a node's property, and turns its values into the library's.
import { StickerError, whole } from './error.js';
import type { Scratch } from './library.js';
import { type Picture, sizeOf } from './view.js';

/** Which property to change, and how. */
export interface Property {
  /** Default: 0. */
  slot?: number;
  /** Its name, or its index in config.json. */
  node: string | number;
  key: string;
  /** The id of one face. Default: all. */
  face?: number;
  /** The change takes this long. */
  easeMs?: number;
}

/** A colour is `#rrggbb`, or red, green and blue from 0 to 1. */
export type PropertyValue = number | boolean | string | ArrayLike<number>;

/** @internal Returns the address of an fsk_property. */
export function writeProperty(scratch: Scratch,
                              property: Omit<Property, 'key'> & { key?: string }) {
  const { slot, node, key, face, easeMs } = property;
  return scratch.struct('property', {
    slot, easeMs, key: scratch.text(key), faceId: scratch.faceId(face),
    ...typeof node === 'string' ? { nodeName: scratch.text(node) } : { node: whole(node, 'node') },
  });
}

/** @internal */
export function floatsOf(value: PropertyValue): Float32Array {
  if (typeof value !== 'string') {
    return typeof value === 'object' ? Float32Array.from(value) : Float32Array.of(Number(value));
  }
  if (!/^#[\da-f]{6}$/i.test(value)) {
    throw new StickerError(
      'argument', `the value is the text "${value}", but must be a number or "#rrggbb"`);
  }
  return Float32Array.from([1, 3, 5], (at) => parseInt(value.slice(at, at + 2), 16) / 255);
}

/** @internal Returns the address of an fsk_bitmap. */
export function writeBitmap(scratch: Scratch, picture: Picture, fill: boolean): number {
  const { width, height } = sizeOf(picture);
  if (!width || !height) {
    throw new StickerError('argument', 'the picture is empty; wait until it has loaded');
  }
  let pixels = picture;
  if (!('data' in pixels)) {
    const context =
      new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context!.drawImage(pixels, 0, 0);
    pixels = context!.getImageData(0, 0, width, height);
  }
  return scratch.struct('bitmap', { pixels: scratch.bytes(pixels.data), width, height, fill });
}
