// A player with a canvas.
import { StickerError, indexOf } from './error.js';
import type { FaceGeometry } from './faces.js';
import { Handle, Library, type Scratch } from './library.js';
import { type Mask, type MaskOptions, Masks } from './masks.js';
import { Player, withFace } from './player.js';
import { Renderer, type RendererStats, type VideoFormat } from './renderer.js';
import { type Tracking, writeTracking } from './tracking.js';
import { FITS, type Picture, type Size, type View, sizeOf } from './view.js';

/** fsk_node_status */
export const NODE_STATUSES = [
  'drawn', 'noSuchNode', 'loading', 'noFace', 'notTriggered', 'waiting', 'ended', 'hidden',
  'noPasses', 'noMask',
] as const;

export interface FacestickerOptions {
  /** Where wasm.wasm is, if not beside the script. */
  wasmUrl?: string | URL;
  /** Gives the canvas alpha, for `draw(null)` over a picture that the page shows itself. */
  transparent?: boolean;
}

/** Where one sticker landed. */
export interface Placement {
  slot: number;
  node: number;
  /** The face's id, or -1. */
  face: number;
  frame: number;
  opacity: number;
  /** x and y of the top-left, top-right, bottom-left and bottom-right, in the canvas's pixels. */
  corners: Float32Array;
}

export interface PhotoOptions extends View {
  /** By default the picture's. */
  size?: Size;
  /** The photo's own masks. Those of `setMask` belong to the live picture. */
  masks?: Record<string, Mask>;
  /**
   * What the stickers show: the last update (`live`, the default), a snapshot's, or what suits a
   * photo that the preview never showed (`still`).
   */
  moment?: 'live' | 'still' | Snapshot;
}

/** What one update showed, for a photo whose landmarks come later. */
export class Snapshot {
  /** @internal */
  readonly handle: Handle;
  /** @internal */
  readonly library: Library;

  /** @internal */
  constructor(library: Library, address: number) {
    this.library = library;
    this.handle = new Handle(address, 'snapshot', library.wasm._fsk_snapshot_destroy);
  }

  close(): void {
    this.handle.close();
  }
}

/** A view with its target's size, and its picture's if there is one. */
interface Output {
  size: Size;
  view: View;
  picture: Size | null;
}

function writeView(scratch: Scratch, { size, view, picture }: Output): number {
  const { crop, mirrored, mirrorStickers, rotationDegrees, fit = 'fill' } = view;
  return scratch.struct('view', {
    ...size, crop, mirrored, mirrorStickers, rotationDegrees, fit: indexOf(FITS, fit, 'fit'),
    pictureWidth: picture?.width, pictureHeight: picture?.height, noPasses: !picture,
  });
}

function createList(library: Library): Handle {
  const { wasm } = library;
  const address = library.create((list, error) => wasm._fsk_draw_list_create(0, list, error));
  return new Handle(address, 'player', wasm._fsk_draw_list_destroy);
}

/** Draws a picture, with its effects and stickers, on a canvas. */
export class Facesticker extends Player {
  readonly #gl: WebGLRenderingContext;
  readonly #renderer: Renderer;
  readonly #masks: Masks;
  readonly #list: Handle;
  readonly #open = new AbortController();
  #drawn: Output | null = null;

  /** Creates a WebGL 1 context, without extensions, on the canvas or on a new one. */
  static async create(canvas: HTMLCanvasElement = document.createElement('canvas'),
                      { wasmUrl, transparent = false }: FacestickerOptions = {}) {
    const library = await Library.load(wasmUrl);
    const gl = canvas.getContext('webgl', { alpha: transparent, antialias: false, depth: false });
    if (!gl) {
      throw new StickerError(
        'gl', 'WebGL is turned off or missing. Turn on graphics acceleration and reload.');
    }
    return new Facesticker(library, canvas, gl);
  }

  readonly canvas: HTMLCanvasElement;

  /** @internal */
  private constructor(library: Library, canvas: HTMLCanvasElement, gl: WebGLRenderingContext) {
    super(library);
    this.canvas = canvas;
    this.#gl = gl;
    this.#renderer = new Renderer(library, gl);
    this.#masks = new Masks(library, gl);
    this.#list = createList(library);
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Asks the browser to bring the context back.
      this.#renderer.forgetContext();
      this.#masks.clear({ texturesOnly: true });
    }, { signal: this.#open.signal });
  }

  /** While this is true, nothing is drawn. Everything comes back with the context. */
  get contextLost(): boolean {
    return this.#gl.isContextLost();
  }

  /** Copies a mask such as `person`, which counts until the next one. Null removes it. */
  setMask(name: string, mask: Mask | null, options: MaskOptions = {}): void {
    if (mask) {
      this.#masks.set(name, mask, options);
    } else {
      this.#masks.delete(name);
    }
  }

  /**
   * Fills the canvas with the picture, and draws the last update over it.
   * @param picture Upright and unmirrored. With null, effects on the picture are left out.
   */
  draw(picture: Picture | null, view: View = {}): void {
    const gl = this.#gl;
    const size = { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight };
    const output = { size, view: { ...view }, picture: picture && sizeOf(picture) };
    if (this.contextLost || output.picture?.width === 0) {
      return; // A video has no size until its first frame.
    }
    try {
      this.library.call((error, scratch) => this.library.wasm._fsk_player_build(
        this.handle.address, writeView(scratch, output), this.#list.address, error));
      this.#drawn = output;
      this.#renderer.draw(this.#list.address, picture, this.#masks);
    } catch (problem) {
      // The context may also be lost in the middle of a frame.
      if (!this.contextLost) {
        throw problem;
      }
    }
  }

  #lastOutput(): Output {
    if (!this.#drawn) {
      throw new StickerError('argument', 'nothing has been drawn yet; call draw first');
    }
    return this.#drawn;
  }

  /** Of the last draw, in drawing order. */
  placements(): Placement[] {
    const found: Placement[] = [];
    for (let at; (at = this.library.wasm._web_placement(this.#list.address, found.length));) {
      found.push(this.#placementAt(at));
    }
    return found;
  }

  /** The topmost sticker that shows at a point, in the canvas's pixels from its top-left. */
  hitTest(x: number, y: number): Placement | null {
    const at = this.library.wasm._fsk_draw_list_hit_test(this.#list.address, x, y);
    return at ? this.#placementAt(at) : null;
  }

  #placementAt(address: number): Placement {
    return withFace(this.library.structs.read<Placement>('placement', address));
  }

  /** A face of `faces()`, in the view of the last draw. */
  faceGeometry(index: number): FaceGeometry {
    const { library } = this;
    return library.get('face_geometry', (geometry) => library.call(
      (error, scratch) => library.wasm._fsk_player_get_face_geometry(
        this.handle.address, writeView(scratch, this.#lastOutput()), index, geometry, error)));
  }

  /** Says whether a node is drawn, and if not, why. */
  nodeStatus(node: number, slot = 0): typeof NODE_STATUSES[number] {
    const { wasm } = this.library;
    const player = this.handle.address;
    const output = this.#drawn;
    return NODE_STATUSES[this.library.use((scratch) => (output
      ? wasm._fsk_player_node_status_in_view(
        player, writeView(scratch, output),
        output.picture ? this.#renderer.writeFrame(scratch, output.picture, this.#masks) : 0,
        slot, node)
      : wasm._fsk_player_node_status_in_slot(player, slot, node)))];
  }

  /** Call these two straight after `draw`: the browser clears a canvas that it has shown. */
  readPixels(): ImageData {
    return this.#renderer.readPixels(this.#list.address, this.#lastOutput().size);
  }

  /** The planes follow each other without padding, as `new VideoFrame` takes them. */
  readVideoFrame(format: VideoFormat): Uint8Array {
    return this.#renderer.readVideoFrame(this.#list.address, this.#lastOutput().size, format);
  }

  /** Call it at the shutter, and close it after `drawPhoto`. */
  takeSnapshot(): Snapshot {
    const { library } = this;
    return new Snapshot(library, library.create((snapshot, error) => (
      library.wasm._fsk_player_take_snapshot(this.handle.address, snapshot, error))));
  }

  /** Draws on a photo that has landmarks of its own, and leaves the canvas as it is. */
  drawPhoto(picture: Picture, tracking: Tracking, options: PhotoOptions = {}): ImageData {
    const { library } = this;
    const { size = sizeOf(picture), masks = {}, moment = 'live', ...view } = options;
    if (this.contextLost) {
      throw new StickerError('gl', 'the WebGL context is lost; try again when it is back');
    }
    const [build, source] = this.#builderOf(moment);
    const list = createList(library);
    const ownMasks = new Masks(library, this.#gl);
    try {
      library.call((error, scratch) => build(
        source, writeView(scratch, { size, view, picture: sizeOf(picture) }),
        writeTracking(scratch, tracking, 0), list.address, error));
      Object.entries(masks).forEach(([name, mask]) => ownMasks.set(name, mask, {}));
      return this.#renderer.offscreen(size, (framebuffer) => {
        this.#renderer.draw(list.address, picture, ownMasks, framebuffer);
        return this.#renderer.readPixels(list.address, size);
      });
    } finally {
      ownMasks.clear();
      list.close();
    }
  }

  #builderOf(moment: NonNullable<PhotoOptions['moment']>) {
    const { wasm } = this.library;
    const player = this.handle.address;
    if (typeof moment === 'string') {
      const builders = [wasm._fsk_player_build_photo, wasm._fsk_player_build_still];
      return [builders[indexOf(['live', 'still'], moment, 'moment')], player] as const;
    }
    if (moment.library !== this.library) {
      throw new StickerError('argument', 'the snapshot is another Facesticker\'s');
    }
    return [wasm._fsk_snapshot_build, moment.handle.address] as const;
  }

  stats(): RendererStats {
    if (this.#open.signal.aborted) {
      throw new StickerError('argument', 'the player is closed');
    }
    return this.#renderer.stats();
  }

  /** Frees the GL objects, and the packs that are not open elsewhere. */
  override close(): void {
    if (!this.#open.signal.aborted) {
      this.#open.abort();
      this.#masks.clear();
      this.#renderer.close();
      this.#list.close();
      super.close();
    }
  }
}
