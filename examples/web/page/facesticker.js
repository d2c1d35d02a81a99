// The library for JavaScript. It does not depend on this page: copy it with wasm.js and wasm.wasm.
import loadWasm from './wasm.js';

// In the order of fsk_layout and fsk_event_type.
const LAYOUTS = /** @type {const} */ (['facepp106', 'mediapipe468', 'mediapipe478', 'ibug68']);
const EVENT_TYPES = /** @type {const} */ ([
  'triggerBegan', 'triggerEnded', 'sequenceEnded', 'soundStart', 'soundStop', 'packStarted',
  'frameFailed', 'queueFull', 'picked', 'marker',
]);

/**
 * One result of a tracker, in the terms of a track file.
 * @typedef {object} Tracking
 * @property {typeof LAYOUTS[number]} layout
 * @property {number} width Of the tracked picture, in pixels.
 * @property {number} height
 * @property {{points: number[][]}[]} faces Points are [x, y] or [x, y, z], in pixels.
 */

/**
 * @typedef {object} PlayerEvent
 * @property {typeof EVENT_TYPES[number]} type
 * @property {string} name The trigger's, or why a frame failed.
 * @property {number} node The index in config.json, or -1.
 * @property {number} face The face's id, or -1.
 */

/** @typedef {{file: File, loops: boolean}} Sound */

/**
 * @typedef {object} PackInfo
 * @property {string} name Empty if the pack has none. Its author chose it: show it as text.
 * @property {Blob | null} icon
 * @property {Map<number, Sound>} sounds By node.
 */

/** Draws a picture and its stickers on a canvas. A failure throws, with the library's message. */
export class Facesticker {
  #wasm;
  #gl;

  /**
   * Creates a WebGL 1 context, without extensions, on the canvas.
   * @param {HTMLCanvasElement} canvas
   */
  static async create(canvas) {
    const wasm = await loadWasm();
    const gl = canvas.getContext('webgl', { alpha: false, antialias: false, depth: false });
    if (!gl) {
      throw new Error('WebGL is turned off or missing. Turn on graphics acceleration and reload.');
    }
    return new Facesticker(wasm, gl);
  }

  /**
   * @private
   * @param {import('./wasm.js').Wasm} wasm
   * @param {WebGLRenderingContext} gl
   */
  constructor(wasm, gl) {
    this.#wasm = wasm;
    this.#gl = gl;
    const attributes = { majorVersion: 1, enableExtensionsByDefault: false };
    wasm.GL.makeContextCurrent(wasm.GL.registerContext(gl, attributes));
    this.#check(wasm._web_create());
    gl.canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Asks the browser to bring the context back.
      wasm._web_forget_context();
    });
  }

  /** While this is true, nothing is drawn. Everything comes back with the context. */
  get contextLost() {
    return this.#gl.isContextLost();
  }

  /**
   * Reads a pack's name and icon for a picker, without decoding its frames.
   * @param {ArrayBuffer} zip
   */
  previewPack(zip) {
    const pack = this.#open(zip, true);
    try {
      return this.#describe(pack);
    } finally {
      this.#wasm._web_release_pack(pack);
    }
  }

  /**
   * Plays a pack from its start. If it throws, the previous pack keeps playing.
   * @param {ArrayBuffer} zip
   */
  setPack(zip) {
    const pack = this.#open(zip, false);
    try {
      this.#play(pack);
      return this.#describe(pack);
    } finally {
      this.#wasm._web_release_pack(pack);
    }
  }

  clearPack() {
    this.#play(0);
  }

  /**
   * Hands over the tracker's latest result, of which the first 16 faces count. No faces means that
   * they are lost.
   * @param {Tracking} tracking
   * @param {number} timeMs When the picture was captured, on the clock that `update` gets.
   */
  submitFaces({ layout, width, height, faces }, timeMs) {
    if (!LAYOUTS.includes(layout)) {
      throw new Error(`the layout is "${layout}", but must be one of ${LAYOUTS.join(', ')}`);
    }
    const first = faces[0]?.points ?? [];
    if (faces.some((face) => face.points.length !== first.length)) {
      throw new Error('all faces must have the same number of points');
    }
    const wasm = this.#wasm;
    const points = this.#allocate(faces.length * first.length * 3 * Float32Array.BYTES_PER_ELEMENT);
    try {
      const floats = wasm.HEAPF32;
      let at = points / floats.BYTES_PER_ELEMENT;
      for (const face of faces) {
        for (const point of face.points) {
          floats[at++] = point[0] ?? NaN;
          floats[at++] = point[1] ?? NaN;
          floats[at++] = point[2] ?? 0;
        }
      }
      this.#check(wasm._web_submit_faces(LAYOUTS.indexOf(layout), timeMs, width, height, points,
                                         first[0]?.length > 2, first.length, faces.length));
    } finally {
      wasm._free(points);
    }
  }

  /** @param {number} seed With the same whole number, all chance comes out the same. */
  setSeed(seed) {
    this.#wasm._web_set_seed(seed);
  }

  /** Forgets all faces at once, for when the camera changes. */
  resetTracking() {
    this.#wasm._web_reset_tracking();
  }

  /**
   * Fires `tap` or one of the pack's `appTriggers`, for all faces, in the next update.
   * @param {string} trigger
   */
  fire(trigger) {
    this.#check(this.#wasm.ccall('web_fire', 'number', ['string'], [trigger]));
  }

  /**
   * Advances the stickers, and returns what has happened since the last update.
   * @param {number} timeMs
   */
  update(timeMs) {
    const wasm = this.#wasm;
    this.#check(wasm._web_update(timeMs));
    /** @type {PlayerEvent[]} */
    const events = [];
    for (let event = wasm._web_poll_event(); event; event = wasm._web_poll_event()) {
      const [type, name, node, face] = this.#record(event);
      events.push({ type: EVENT_TYPES[type], name: wasm.UTF8ToString(name), node, face });
    }
    return events;
  }

  /**
   * Fills the canvas with the picture, and draws the stickers of the last update over it.
   * @param {HTMLVideoElement | HTMLCanvasElement | ImageBitmap} picture Upright and unmirrored.
   * @param {{mirrored?: boolean}} [view]
   */
  draw(picture, { mirrored = false } = {}) {
    if (this.contextLost) {
      return;
    }
    const gl = this.#gl;
    const [width, height] = 'videoWidth' in picture
      ? [picture.videoWidth, picture.videoHeight]
      : [picture.width, picture.height];
    this.#wasm._web_bind_camera_texture();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    const drawn = this.#wasm._web_draw(gl.drawingBufferWidth, gl.drawingBufferHeight, width, height,
                                       mirrored);
    // The context may also be lost in the middle of a frame.
    if (!this.contextLost) {
      this.#check(drawn);
    }
  }

  /** @param {number} result Zero for a failure. */
  #check(result) {
    if (!result) {
      throw new Error(this.#wasm.UTF8ToString(this.#wasm._web_error()));
    }
    return result;
  }

  /** @param {number} pack */
  #play(pack) {
    if (!this.#wasm._web_set_pack(pack)) {
      throw new Error('there is no memory to play the pack');
    }
  }

  /** @param {number} sizeBytes */
  #allocate(sizeBytes) {
    const memory = this.#wasm._malloc(sizeBytes);
    if (!memory) {
      throw new Error(`there is no memory for ${sizeBytes} bytes`);
    }
    return memory;
  }

  /** @param {number} address Of one of glue.c's records. */
  #record(address) {
    const start = address / Int32Array.BYTES_PER_ELEMENT;
    return this.#wasm.HEAP32.slice(start, start + 4);
  }

  /**
   * @param {ArrayBuffer} zip
   * @param {boolean} preview
   */
  #open(zip, preview) {
    const memory = this.#allocate(zip.byteLength);
    try {
      this.#wasm.HEAPU8.set(new Uint8Array(zip), memory);
      return this.#check(this.#wasm._web_open_pack(memory, zip.byteLength, preview));
    } finally {
      this.#wasm._free(memory);
    }
  }

  /**
   * @param {number} pack
   * @returns {PackInfo}
   */
  #describe(pack) {
    const wasm = this.#wasm;
    const [name, icon, iconSize, nodeCount] = this.#record(wasm._web_pack_info(pack));
    const sounds = new Map();
    for (let node = 0; node < nodeCount; node++) {
      const sound = wasm._web_pack_sound(pack, node);
      if (sound) {
        const [path, bytes, size, loops] = this.#record(sound);
        const file = new File([wasm.HEAPU8.slice(bytes, bytes + size)], wasm.UTF8ToString(path));
        sounds.set(node, { file, loops: loops !== 0 });
      }
    }
    return {
      name: wasm.UTF8ToString(name),
      icon: icon ? new Blob([wasm.HEAPU8.slice(icon, icon + iconSize)]) : null,
      sounds,
    };
  }
}
