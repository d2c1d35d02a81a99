// Draws lists with one WebGL context, on its canvas or off the screen.
import { StickerError, indexOf } from './error.js';
import type { Library, Scratch } from './library.js';
import { type Masks, upload } from './masks.js';
import { type Picture, type Size, sizeOf } from './view.js';

/** fsk_camera_format */
const CAMERA_FORMATS = [
  'RGBA', 'BGRA', 'NV12', 'NV21', 'I420', 'texture2d', 'textureExternal', 'textureYcbcr',
] as const;

/** fsk_color_matrix */
export const COLOR_MATRICES = ['bt601', 'bt709'] as const;

export interface VideoFormat {
  format: 'NV12' | 'NV21' | 'I420';
  /** Default: `bt601`. */
  colorMatrix?: typeof COLOR_MATRICES[number];
  /** Y runs from 16 to 235. */
  videoRange?: boolean;
}

export interface RendererStats {
  glObjects: number;
  drawCalls: number;
  uploadedBytes: number;
}

/** @internal */
export class Renderer {
  readonly #library: Library;
  readonly #gl: WebGLRenderingContext;
  readonly #address: number;
  #cameraTexture = 0;

  constructor(library: Library, gl: WebGLRenderingContext) {
    const { wasm } = library;
    this.#library = library;
    this.#gl = gl;
    const attributes = { majorVersion: 1, enableExtensionsByDefault: false };
    wasm.GL.makeContextCurrent(wasm.GL.registerContext(gl, attributes));
    // Nothing else draws in this context, and in a browser the queries would be slow.
    this.#address = library.create((renderer, error, scratch) => wasm._fsk_renderer_create(
      scratch.struct('renderer_options', { skipStateRestore: true }), renderer, error));
  }

  /** Returns the address of an fsk_camera_frame. */
  writeFrame(scratch: Scratch, size: Size, masks: Masks): number {
    return scratch.struct('camera_frame', {
      ...size, ...masks.write(scratch), textures0: this.#cameraTexture,
      format: CAMERA_FORMATS.indexOf('texture2d'),
    });
  }

  /** Without a picture, the stickers go on a transparent target. */
  draw(list: number, picture: Picture | null, masks: Masks, framebuffer = 0): void {
    const library = this.#library;
    const gl = this.#gl;
    library.wasm._fsk_renderer_set_framebuffer(this.#address, BigInt(framebuffer));
    if (picture) {
      this.#cameraTexture = upload(library, gl, this.#cameraTexture, picture, false);
      library.call((error, scratch) => library.wasm._fsk_renderer_draw_camera(
        this.#address, this.writeFrame(scratch, sizeOf(picture), masks), list, error));
    } else {
      gl.disable(gl.SCISSOR_TEST);
      gl.colorMask(true, true, true, true);
      gl.clearColor(0, 0, 0, 0);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
    library.call((error) => library.wasm._fsk_renderer_draw(this.#address, list, error));
  }

  /** Binds a framebuffer of this size while `work` runs. */
  offscreen<T>({ width, height }: Size, work: (framebuffer: number) => T): T {
    const { wasm } = this.#library;
    const gl = this.#gl;
    const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    if (Math.max(width, height) > most) {
      throw new StickerError(
        'limit', `the photo is ${width}x${height}, but this GPU draws up to ${most} pixels a side`);
    }
    const texture = wasm._web_bind_texture(0);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    const framebuffer = wasm._web_create_framebuffer(texture);
    try {
      return work(framebuffer);
    } finally {
      wasm._web_delete_framebuffer(framebuffer);
      wasm._web_delete_texture(texture);
    }
  }

  readPixels(list: number, { width, height }: Size): ImageData {
    const library = this.#library;
    const sizeBytes = 4 * width * height;
    const bytes = library.use((scratch) => {
      const pixels = scratch.allocate(sizeBytes);
      library.call((error) => library.wasm._fsk_renderer_read_pixels(
        this.#address, list, pixels, sizeBytes, error));
      return new Uint8ClampedArray(library.copyOf(pixels, sizeBytes));
    });
    // ImageData's alpha is straight.
    for (let at = 0; at < sizeBytes; at += 4) {
      for (let channel = 0; channel < 3 && bytes[at + 3] < 255; channel++) {
        bytes[at + channel] *= 255 / bytes[at + 3];
      }
    }
    return new ImageData(bytes, width, height);
  }

  readVideoFrame(list: number, { width, height }: Size, wanted: VideoFormat): Uint8Array {
    const { format, colorMatrix = 'bt601', videoRange } = wanted;
    const library = this.#library;
    const luma = width * height;
    const chroma = Math.ceil(width / 2) * Math.ceil(height / 2);
    return library.use((scratch) => {
      const bytes = scratch.allocate(luma + 2 * chroma);
      const frame = scratch.struct('video_frame', {
        format: indexOf(CAMERA_FORMATS, format, 'format'), videoRange,
        colorMatrix: indexOf(COLOR_MATRICES, colorMatrix, 'colour matrix'),
        planes0Bytes: bytes, planes0SizeBytes: luma,
        planes1Bytes: bytes + luma, planes1SizeBytes: format === 'I420' ? chroma : 2 * chroma,
        planes2Bytes: bytes + luma + chroma, planes2SizeBytes: chroma,
      });
      library.call((error) => library.wasm._fsk_renderer_read_video_frame(
        this.#address, list, frame, error));
      return new Uint8Array(library.copyOf(bytes, luma + 2 * chroma));
    });
  }

  stats(): RendererStats {
    return this.#library.get('renderer_stats', (stats) => (
      this.#library.wasm._fsk_renderer_get_stats(this.#address, stats)));
  }

  forgetContext(): void {
    this.#library.wasm._fsk_renderer_forget_context(this.#address);
    this.#cameraTexture = 0;
  }

  close(): void {
    this.#library.wasm._web_delete_texture(this.#cameraTexture);
    this.#library.wasm._fsk_renderer_destroy(this.#address);
  }
}
