// Collects a tracker's results into a track file (docs/tool.md).

/** @import { Tracking } from './facesticker.js' */

// The tool reads up to 128 MiB.
const MAX_BYTES = 120 * 2 ** 20;

/**
 * @param {string} _key
 * @param {unknown} value
 */
function toHundredths(_key, value) {
  return typeof value === 'number' ? Math.round(value * 100) / 100 : value;
}

/** @param {Tracking} tracking */
function facesInPixels({ width, height, faces, normalized }) {
  const scales = normalized ? [width, height, width] : [1, 1, 1];
  return faces.map(({ id, points = [] }) => ({
    id,
    points: points.map((point) => Array.from(
      'x' in point ? [point.x, point.y, point.z ?? 0] : point, (at, axis) => at * scales[axis])),
  }));
}

export class Recording {
  /** @type {string[]} */
  #frames = [];
  #header = '';
  #startMs = 0;
  #sizeBytes = 0;

  get frameCount() {
    return this.#frames.length;
  }

  /**
   * Returns false, and adds nothing, if the file is full or the picture is no longer the same kind.
   * @param {Tracking} tracking
   * @param {number} timeMs
   */
  add(tracking, timeMs) {
    const { layout, width, height } = tracking;
    const header = `"layout":"${layout}","width":${width},"height":${height}`;
    if (this.frameCount === 0) {
      this.#header = header;
      this.#startMs = timeMs;
    }
    if (header !== this.#header || this.#sizeBytes > MAX_BYTES) {
      return false;
    }
    const faces = facesInPixels(tracking);
    const frame = JSON.stringify({ time_ms: timeMs - this.#startMs, faces }, toHundredths);
    this.#frames.push(frame);
    this.#sizeBytes += frame.length;
    return true;
  }

  toBlob() {
    const text = `{${this.#header},"frames":[\n${this.#frames.join(',\n')}\n]}\n`;
    return new Blob([text], { type: 'application/json' });
  }
}
