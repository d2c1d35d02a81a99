// The app's masks, which are kept from one frame to the next.
import { StickerError } from './error.js';
import { type Library, Scratch } from './library.js';
import type { Values } from './structs.js';
import { type Picture, sizeOf } from './view.js';

/** fsk_mask_format */
const MASK_FORMATS = ['bytes', 'floats', 'texture'] as const;

/** One value a pixel, top row first. Inside is 255, or 1 for floats. */
export interface MaskValues {
  width: number;
  height: number;
  data: Uint8Array | Float32Array;
}

/** Of any size, covering the whole picture. A picture counts by its red, times its alpha. */
export type Mask = MaskValues | Picture;

/** How the mask lies, as for a Tracking. */
export interface MaskOptions {
  mirrored?: boolean;
  rotationDegrees?: number;
}

const hasValues = (mask: Mask): mask is MaskValues =>
  'data' in mask && !(mask instanceof ImageData);

/** @internal */
export class Masks {
  readonly #library: Library;
  readonly #gl: WebGLRenderingContext;
  readonly #masks = new Map<string, { memory: Scratch; fields: Values; texture: number }>();

  constructor(library: Library, gl: WebGLRenderingContext) {
    this.#library = library;
    this.#gl = gl;
  }

  set(name: string, mask: Mask, options: MaskOptions): void {
    const size = sizeOf(mask);
    if (hasValues(mask) ? mask.data.length !== size.width * size.height : !size.width) {
      throw new StickerError('argument', `the mask "${name}" must have one value for each pixel`);
    }
    const kept = this.#masks.get(name) ??
      { memory: new Scratch(this.#library), fields: {}, texture: 0 };
    this.#masks.delete(name); // Until it is whole again.
    kept.memory.free();
    kept.fields = { ...options, ...size, name: kept.memory.text(name) };
    if (hasValues(mask)) {
      const format = MASK_FORMATS.indexOf(mask.data.BYTES_PER_ELEMENT === 4 ? 'floats' : 'bytes');
      Object.assign(kept.fields, { format, planeBytes: kept.memory.bytes(mask.data) });
    } else if (this.#gl.isContextLost()) {
      kept.memory.free();
      return;
    } else {
      kept.texture = upload(this.#library, this.#gl, kept.texture, mask, true);
      kept.fields.format = MASK_FORMATS.indexOf('texture');
      kept.fields.texture = kept.texture;
    }
    this.#masks.set(name, kept);
  }

  delete(name: string): void {
    const kept = this.#masks.get(name);
    kept?.memory.free();
    if (kept?.texture && !this.#gl.isContextLost()) {
      this.#library.wasm._web_delete_texture(kept.texture);
    }
    this.#masks.delete(name);
  }

  /** All of them, or those that were lost with the context. */
  clear({ texturesOnly = false } = {}): void {
    for (const [name, { texture }] of this.#masks) {
      if (texture || !texturesOnly) {
        this.delete(name);
      }
    }
  }

  /** The fields of an fsk_camera_frame. */
  write(scratch: Scratch): Values {
    const masks = [...this.#masks.values()].map(({ fields }) => fields);
    return { masks: scratch.structs('camera_mask', masks), maskCount: masks.length };
  }
}

/** @internal Makes the texture if its name is zero, and returns that. */
export function upload(library: Library, gl: WebGLRenderingContext, name: number, picture: Picture,
                       premultiplies: boolean): number {
  const texture = library.wasm._web_bind_texture(name);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
  try {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  } finally {
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }
  return texture;
}
