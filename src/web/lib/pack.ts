// An open pack, and what it says about itself.
import { Handle, type Library } from './library.js';

/** fsk_property_type */
export const PROPERTY_TYPES = ['number', 'flag', 'color', 'vector', 'picture'] as const;

export interface Sound {
  file: File;
  loops: boolean;
}

/** Something of a node that can change while it plays. */
export interface PropertyInfo {
  key: string;
  type: typeof PROPERTY_TYPES[number];
  /** The pack's own. */
  values: number[];
  min: number;
  max: number;
}

export interface NodeInfo {
  name: string;
  /** Its `type` in config.json. */
  kind: string;
  /** Empty if it has none. */
  trigger: string;
  onFace: boolean;
  /** Of a model on the mean head, in metres; otherwise zeros. */
  sizeM: Float32Array;
  /** What a model's materials use that is not drawn. */
  ignored: string;
  properties: PropertyInfo[];
}

/** All its words come from the pack's author: show them as text, never as markup. */
export interface PackInfo {
  /** Empty if the pack has none. */
  name: string;
  icon: Blob | null;
  /** By the `result` of a `soundStart` event, which for a node's sound is the node. */
  sounds: Map<number, Sound>;
  nodes: NodeInfo[];
  /** What its nodes use. Run a segmenter only if `masks` asks for it. */
  needs: { triggers: string[]; signals: string[]; masks: string[] };
  /** The pack plays, but its artist should know. */
  warnings: string[];
  streamedNodeCount: number;
  cpuBytes: number;
  gpuBytes: number;
  loadingPeakBytes: number;
}

function readNodes(library: Library, pack: number): NodeInfo[] {
  type Stored = Omit<PropertyInfo, 'type' | 'values'> &
    { type: number; values: Float32Array; valueCount: number };
  const { wasm } = library;
  return library
    .list<NodeInfo>('node_info', (node, info) => wasm._fsk_pack_get_node(pack, node, info))
    .map((node, index) => ({
      ...node,
      properties: library
        .list<Stored>('property_info',
                      (property, info) => wasm._fsk_pack_get_property(pack, index, property, info))
        .map(({ type, values, valueCount, ...rest }) => (
          { ...rest, type: PROPERTY_TYPES[type], values: [...values.subarray(0, valueCount)] })),
    }));
}

function readSounds(library: Library, pack: number, count: number): Map<number, Sound> {
  const sounds = new Map<number, Sound>();
  const files = new Map<number, File>(); // Many nodes may share one.
  for (let index = 0; index < count; index++) {
    const { fileName, bytes, sizeBytes, loops } =
      library.get<{ fileName: string; bytes: number; sizeBytes: number; loops: boolean }>(
        'sound', (sound) => library.wasm._fsk_pack_get_sound(pack, index, sound));
    if (fileName) {
      const file = files.get(bytes) ?? new File([library.copyOf(bytes, sizeBytes)], fileName);
      files.set(bytes, file);
      sounds.set(index, { file, loops });
    }
  }
  return sounds;
}

function readNeeds({ wasm }: Library, pack: number): PackInfo['needs'] {
  const [triggers, signals, masks] = [0, 1, 2].map((kind) => {
    const names: string[] = [];
    for (let name; (name = wasm._fsk_pack_need_name(pack, kind, names.length));) {
      names.push(wasm.UTF8ToString(name));
    }
    return names;
  });
  return { triggers, signals, masks };
}

/** A pack that is ready to play, in any slots of the Facesticker that opened it. */
export class Pack {
  readonly info: PackInfo;
  /** @internal */
  readonly handle: Handle;
  /** @internal */
  readonly library: Library;

  /** @internal */
  constructor(library: Library, address: number, warnings: string[]) {
    this.library = library;
    this.handle = new Handle(address, 'pack', library.wasm._fsk_pack_release);
    type Stored = Omit<PackInfo, 'icon'> &
      { icon: number; iconSizeBytes: number; soundCount: number };
    const { icon, iconSizeBytes, soundCount, ...info } =
      library.get<Stored>('pack_info', (to) => library.wasm._fsk_pack_get_info(address, to));
    this.info = {
      ...info,
      icon: icon ? new Blob([library.copyOf(icon, iconSizeBytes)]) : null,
      sounds: readSounds(library, address, soundCount),
      nodes: readNodes(library, address),
      needs: readNeeds(library, address),
      warnings,
    };
  }

  /** Frees the pack, once no slot plays it. Its `info` stays. */
  close(): void {
    this.handle.close();
  }
}
