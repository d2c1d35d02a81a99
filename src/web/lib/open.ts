// Opens packs: at once, or in slices between which the page runs.
import { StickerError } from './error.js';
import { type Library, Scratch } from './library.js';
import { Pack } from './pack.js';

export type Zip = ArrayBuffer | ArrayBufferView;

export interface PackOptions {
  /** For pixels, models and their GPU copy; 64 MiB by default. */
  memoryBudgetBytes?: number;
  /** The longest side of a texture; 2048 by default. */
  maxTextureSize?: number;
  /** Also decodes the frames that will be streamed, to find a corrupt one now. */
  checkEveryFrame?: boolean;
  /** Cancels the opening, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** One call of web_open_pack. */
class Opening {
  readonly #library: Library;
  readonly #scratch: Scratch;
  readonly #problems: [warnings: string[], errors: string[]] = [[], []];
  #pack = 0;
  #error = 0;

  constructor(library: Library) {
    this.#library = library;
    this.#scratch = new Scratch(library);
  }

  /** Returns the call's arguments. */
  prepare(zip: Zip, options: PackOptions, previewOnly: boolean) {
    if (!ArrayBuffer.isView(zip) && typeof zip?.byteLength !== 'number') {
      throw new StickerError('argument', 'a pack must be given as the bytes of its zip');
    }
    const { memoryBudgetBytes, maxTextureSize, checkEveryFrame } = options;
    const scratch = this.#scratch;
    this.#pack = scratch.allocate(4);
    this.#error = scratch.struct('error');
    return {
      zip: scratch.bytes(ArrayBuffer.isView(zip) ? zip : new Uint8Array(zip)),
      options: scratch.struct(
        'pack_options', { memoryBudgetBytes, maxTextureSize, checkEveryFrame, previewOnly }),
      pack: this.#pack,
      error: this.#error,
    };
  }

  /** Call it whenever the opening goes on, since another pack may have opened during its pause. */
  listen(): void {
    this.#library.wasm.onProblem = (severity, message) => this.#problems[severity].push(message);
  }

  finish(result: number): Pack {
    const [warnings, problems] = this.#problems;
    if (result !== 0) {
      throw Object.assign(this.#library.errorAt(this.#error), { problems });
    }
    return new Pack(this.#library, this.#library.addressAt(this.#pack), warnings);
  }

  free(): void {
    this.#scratch.free();
  }
}

/** @internal */
export function openAtOnce(library: Library, bytes: Zip, previewOnly: boolean): Pack {
  const opening = new Opening(library);
  try {
    const { zip, options, pack, error } = opening.prepare(bytes, {}, previewOnly);
    opening.listen();
    return opening.finish(
      library.wasm._web_open_pack(zip, bytes.byteLength, options, false, pack, error));
  } finally {
    opening.free();
  }
}

/** Unlike a timer, a message is not slowed down in a hidden tab. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function openWithPauses(library: Library, bytes: Zip, settings: PackOptions): Promise<Pack> {
  const opening = new Opening(library);
  const stop = new AbortController();
  const signal = settings.signal ? AbortSignal.any([stop.signal, settings.signal]) : stop.signal;
  signal.throwIfAborted();
  library.wasm.onPause = async (fraction) => {
    await nextTask();
    try {
      settings.onProgress?.(fraction);
    } catch (problem) {
      stop.abort(problem); // An exception must not pass through the paused C.
    }
    opening.listen();
    return !signal.aborted;
  };
  try {
    const { zip, options, pack, error } = opening.prepare(bytes, settings, false);
    opening.listen();
    const result = await library.wasm.ccall(
      'web_open_pack', 'number', [], [zip, bytes.byteLength, options, 1, pack, error],
      { async: true });
    if (signal.aborted && result === 0) {
      opening.finish(result).close();
    }
    signal.throwIfAborted();
    return opening.finish(result);
  } finally {
    opening.free();
  }
}

/** @internal Only one call can be paused, so packs open one after another. */
export function openInSlices(library: Library, zip: Zip | Blob, options: PackOptions) {
  const opened = library.openings.then(async () => (
    openWithPauses(library, zip instanceof Blob ? await zip.arrayBuffer() : zip, options)));
  library.openings = opened.then(() => undefined, () => undefined);
  return opened;
}
