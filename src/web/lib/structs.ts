// Copies between objects and the library's structs, by the table in fields.c. A field's name is in
// camel case and without `_px`, and one in microseconds becomes one in milliseconds.
import { microseconds, whole } from './error.js';
import type { Rect } from './view.js';
import type { Wasm } from './wasm.js';

const KINDS = [
  'word', 'int32', 'int64', 'uint16', 'flag', 'float', 'floats', 'rect', 'text', 'characters',
] as const;
const RECT_KEYS = ['x', 'y', 'width', 'height'] as const;

interface Field {
  name: string;
  kind: typeof KINDS[number];
  offset: number;
  sizeBytes: number;
}

/** Text is given by its address. A field that is left out is zero, which is its default. */
export type Values = Record<string, number | boolean | Rect | undefined>;

/** `planes[0].size_bytes` becomes `planes0SizeBytes`, and `time_us` becomes `timeMs`. */
function nameOf(cName: string): string {
  return cName.replace(/_px$|[[\]]/g, '').replace(/_us$/, '_ms')
    .replace(/[_.](.)/g, (_, letter: string) => letter.toUpperCase());
}

export class Structs {
  readonly #wasm: Wasm;
  readonly #layouts = new Map<string, { sizeBytes: number; fields: Field[] }>();

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
    for (let at = wasm._web_fields(); ; at += 24) {
      const [type, name, kind, offset, sizeBytes, structBytes] =
        new Uint32Array(wasm.HEAPU8.buffer, at, 6);
      if (!type) {
        break;
      }
      const layout = this.#layouts.get(wasm.UTF8ToString(type)) ??
        { sizeBytes: structBytes, fields: [] };
      layout.fields.push(
        { name: nameOf(wasm.UTF8ToString(name)), kind: KINDS[kind], offset, sizeBytes });
      this.#layouts.set(wasm.UTF8ToString(type), layout);
    }
  }

  sizeOf(type: string): number {
    return this.#layout(type).sizeBytes;
  }

  write(type: string, address: number, values: Values): void {
    const { sizeBytes, fields } = this.#layout(type);
    this.#wasm.HEAPU8.fill(0, address, address + sizeBytes);
    const memory = new DataView(this.#wasm.HEAPU8.buffer, address, sizeBytes);
    for (const field of fields) {
      const value = field.name === 'structSize' ? sizeBytes : values[field.name];
      if (value !== undefined) {
        writeField(memory, field, value);
      }
    }
  }

  /** The result shares no memory with the module. */
  read<T>(type: string, address: number): T {
    const values: Record<string, unknown> = {};
    for (const field of this.#layout(type).fields) {
      if (field.name !== 'structSize') {
        values[field.name] = this.#readField(field, address + field.offset);
      }
    }
    return values as T;
  }

  #layout(type: string) {
    const layout = this.#layouts.get(type);
    if (!layout) {
      throw new Error(`fields.c has no ${type}; are facesticker.js and wasm.wasm of one build?`);
    }
    return layout;
  }

  #readField({ name, kind, sizeBytes }: Field, at: number): unknown {
    const heap = this.#wasm.HEAPU8;
    const memory = new DataView(heap.buffer, at);
    switch (kind) {
      case 'word': return memory.getUint32(0, true);
      case 'int32': return memory.getInt32(0, true);
      case 'int64': return Number(memory.getBigInt64(0, true)) / (name.endsWith('Ms') ? 1000 : 1);
      case 'uint16': return memory.getUint16(0, true);
      case 'flag': return heap[at] !== 0;
      case 'float': return memory.getFloat32(0, true);
      case 'floats': return new Float32Array(heap.buffer, at, sizeBytes / 4).slice();
      case 'rect':
        return Object.fromEntries(RECT_KEYS.map((key, i) => [key, memory.getFloat32(4 * i, true)]));
      case 'text': return this.#wasm.UTF8ToString(memory.getUint32(0, true));
      case 'characters': return this.#wasm.UTF8ToString(at);
    }
  }
}

function writeField(memory: DataView, { name, kind, offset }: Field, value: Values[string]): void {
  const number = Number(value);
  if (kind === 'rect') {
    RECT_KEYS.forEach((key, i) => memory.setFloat32(offset + 4 * i, (value as Rect)[key], true));
  } else if (kind === 'flag') {
    memory.setUint8(offset, value ? 1 : 0);
  } else if (kind === 'float') {
    memory.setFloat32(offset, number, true);
  } else if (kind === 'int64') {
    const wide = name.endsWith('Ms') ? microseconds(number) : BigInt(whole(number, name));
    memory.setBigInt64(offset, wide, true);
  } else if (kind === 'uint16') {
    memory.setUint16(offset, Math.min(Math.max(number, 0), 0xffff), true);
  } else {
    // Past the range, a number must not wrap round into one that is valid.
    const most = kind === 'word' ? 2 ** 32 - 1 : 2 ** 31 - 1;
    memory.setUint32(offset, Math.min(Math.max(number, -(2 ** 31)), most), true);
  }
}
