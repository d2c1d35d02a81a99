// One instance of the WebAssembly module: its memory, and how a call's result becomes an exception.
import { ERROR_KINDS, StickerError, whole } from './error.js';
import { Structs, type Values } from './structs.js';
import loadWasm, { type Wasm } from './wasm.js';

const encoder = new TextEncoder();

/** Memory that lasts for one call, or until it is freed. */
export class Scratch {
  readonly #library: Library;
  #blocks: number[] = [];

  constructor(library: Library) {
    this.#library = library;
  }

  allocate(sizeBytes: number): number {
    const address = sizeBytes < 2 ** 31 ? this.#library.wasm._malloc(sizeBytes || 1) : 0;
    if (!address) {
      throw new StickerError('memory', `there is no memory for ${sizeBytes} bytes`);
    }
    this.#blocks.push(address);
    return address;
  }

  bytes({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.allocate(byteLength);
    this.#library.wasm.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /** These two give NULL for undefined. */
  text(text: string | null | undefined): number {
    return typeof text === 'string' ? this.bytes(encoder.encode(`${text}\0`)) : 0;
  }

  faceId(id: number | null | undefined): number {
    return id === undefined || id === null
      ? 0 : this.bytes(BigInt64Array.of(BigInt(whole(id, 'the face\'s id'))));
  }

  struct(type: string, values: Values = {}): number {
    return this.structs(type, [values]);
  }

  structs(type: string, items: readonly Values[]): number {
    const { structs } = this.#library;
    const stride = structs.sizeOf(type);
    const address = this.allocate(items.length * stride);
    items.forEach((values, index) => structs.write(type, address + index * stride, values));
    return address;
  }

  free(): void {
    this.#blocks.forEach((address) => this.#library.wasm._free(address));
    this.#blocks = [];
  }
}

export class Library {
  readonly structs: Structs;
  readonly #error: number;
  /** Ends when the last pack that was asked for has opened or failed. */
  openings: Promise<unknown> = Promise.resolve();

  static async load(wasmUrl?: string | URL): Promise<Library> {
    return new Library(await loadWasm(wasmUrl ? { locateFile: () => String(wasmUrl) } : {}));
  }

  private constructor(readonly wasm: Wasm) {
    this.structs = new Structs(wasm);
    this.#error = new Scratch(this).struct('error');
  }

  use<T>(work: (scratch: Scratch) => T): T {
    const scratch = new Scratch(this);
    try {
      return work(scratch);
    } finally {
      scratch.free();
    }
  }

  errorAt(address: number): StickerError {
    const { code, message } =
      this.structs.read<{ code: number; message: string }>('error', address);
    return new StickerError(ERROR_KINDS[code - 1], message);
  }

  /** Makes a call that returns an fsk_result. */
  call(work: (error: number, scratch: Scratch) => number): void {
    if (this.use((scratch) => work(this.#error, scratch)) !== 0) {
      throw this.errorAt(this.#error);
    }
  }

  /** The same for one that makes an object, whose address it returns. */
  create(work: (object: number, error: number, scratch: Scratch) => number): number {
    return this.use((scratch) => {
      const object = scratch.allocate(4);
      this.call((error) => work(object, error, scratch));
      return this.addressAt(object);
    });
  }

  addressAt(address: number): number {
    return new Uint32Array(this.wasm.HEAPU8.buffer, address, 1)[0];
  }

  /** Returns the struct that `fill` fills. */
  get<T>(type: string, fill: (struct: number) => unknown): T {
    return this.use((scratch) => {
      const struct = scratch.struct(type);
      fill(struct);
      return this.structs.read<T>(type, struct);
    });
  }

  /** The same for each index, until `fill` returns false. */
  list<T>(type: string, fill: (index: number, struct: number) => number): T[] {
    return this.use((scratch) => {
      const items: T[] = [];
      for (const struct = scratch.struct(type); fill(items.length, struct);) {
        items.push(this.structs.read<T>(type, struct));
      }
      return items;
    });
  }

  copyOf(address: number, sizeBytes: number): ArrayBuffer {
    return this.wasm.HEAPU8.slice(address, address + sizeBytes).buffer;
  }
}

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Owns an object of the library, until it is closed or garbage-collected. */
export class Handle {
  #address: number;
  readonly #what: string;
  readonly #destroy: () => void;

  /** `destroy` must not refer to the handle or its owner. */
  constructor(address: number, what: string, destroy: (address: number) => void) {
    this.#address = address;
    this.#what = what;
    this.#destroy = destroy.bind(null, address);
    forgotten.register(this, this.#destroy, this);
  }

  get address(): number {
    if (!this.#address) {
      throw new StickerError('argument', `the ${this.#what} is closed`);
    }
    return this.#address;
  }

  close(): void {
    if (forgotten.unregister(this)) {
      this.#address = 0;
      this.#destroy();
    }
  }
}
