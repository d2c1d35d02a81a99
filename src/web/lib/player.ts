// The player: slots, faces, clocks and properties. It needs no WebGL.
import { StickerError, microseconds, whole } from './error.js';
import { type FaceMesh, type FaceState, type FaceSurface, readFaces, readMesh } from './faces.js';
import { Handle, type Library } from './library.js';
import { type PackOptions, type Zip, openAtOnce, openInSlices } from './open.js';
import type { Pack, PackInfo } from './pack.js';
import { type Property, type PropertyValue, floatsOf, writeBitmap, writeProperty }
  from './properties.js';
import { type Tracking, writeTracking } from './tracking.js';
import type { Picture } from './view.js';

export const SLOT_COUNT = 8;
const ALL_SLOTS = -1;

/** fsk_event_type */
export const EVENT_TYPES = [
  'triggerBegan', 'triggerEnded', 'sequenceEnded', 'soundStart', 'soundStop', 'packStarted',
  'frameFailed', 'queueFull', 'picked', 'marker',
] as const;

export interface PlayerEvent {
  type: typeof EVENT_TYPES[number];
  timeMs: number;
  /** Of the trigger, the option or the marker; or why a frame failed. */
  name: string;
  /** Each slot that has a pack reports the face triggers, and slot 0 does so even without one. */
  slot: number;
  /** The index in config.json, or -1. */
  node: number;
  /** The face's id, or -1. */
  face: number;
  /** The sound's key in `sounds`, the frame or option that was picked, or the marker's index. */
  result: number;
}

export interface Usage {
  cpuBytes: number;
  gpuBytes: number;
  /** Of streamed nodes. */
  framesShown: number;
  framesLate: number;
}

/** @internal Gives a struct's `onFace` and `faceId` as `face`. */
export function withFace<T>(stored: T) {
  const { onFace, faceId, ...rest } = stored as { onFace: boolean; faceId: number };
  return { ...rest, face: onFace ? faceId : -1 } as T;
}

/** A failure throws a StickerError, and changes nothing. Times are in milliseconds. */
export class Player {
  /** @internal */
  protected readonly library: Library;
  /** @internal */
  protected readonly handle: Handle;
  readonly #loads = new Map<number, AbortController>();

  /** @internal */
  protected constructor(library: Library) {
    const { wasm } = library;
    this.library = library;
    const address = library.create((player, error) => wasm._fsk_player_create(0, player, error));
    this.handle = new Handle(address, 'player', wasm._fsk_player_destroy);
  }

  get #wasm() {
    return this.library.wasm;
  }

  get #player() {
    return this.handle.address;
  }

  get version(): string {
    return this.#wasm.UTF8ToString(this.#wasm._fsk_version());
  }

  /** Reads a pack's name, icon, nodes and needs for a picker, without decoding its frames. */
  previewPack(zip: Zip): PackInfo {
    const pack = openAtOnce(this.library, zip, true);
    pack.close();
    return pack.info;
  }

  /** Opens a pack while the page goes on running, for `setSlot`. Close it when you are done. */
  openPack(zip: Zip | Blob, options: PackOptions = {}): Promise<Pack> {
    return openInSlices(this.library, zip, options);
  }

  /** Plays a pack from its start, or none. Slots are drawn in order, from 0 to 7. */
  setSlot(slot: number, pack: Pack | null): void {
    if (pack && pack.library !== this.library) {
      throw new StickerError('argument', 'a slot takes a pack that its own Facesticker has opened');
    }
    this.library.call((error) => this.#wasm._fsk_player_set_slot(
      this.#player, whole(slot, 'the slot'), pack?.handle.address ?? 0, error));
    this.#loads.get(slot)?.abort();
  }

  /**
   * Opens a pack and plays it; until then the slot plays on. If the slot is loaded or set again
   * meanwhile, this rejects with an `AbortError`.
   */
  async loadSlot(slot: number, zip: Zip | Blob, options: PackOptions = {}): Promise<PackInfo> {
    const load = new AbortController();
    this.#loads.get(slot)?.abort();
    this.#loads.set(slot, load);
    const signal = options.signal ? AbortSignal.any([load.signal, options.signal]) : load.signal;
    const pack = await this.openPack(zip, { ...options, signal });
    try {
      signal.throwIfAborted();
      return this.#play(slot, pack);
    } finally {
      pack.close();
    }
  }

  /** As `loadSlot` for slot 0, but the page waits. */
  setPack(zip: Zip): PackInfo {
    const pack = openAtOnce(this.library, zip, false);
    try {
      return this.#play(0, pack);
    } finally {
      pack.close();
    }
  }

  #play(slot: number, pack: Pack): PackInfo {
    this.setSlot(slot, pack);
    return pack.info;
  }

  clearPack(): void {
    this.setSlot(0, null);
  }

  /** Keeps a slot to the face with this id; null gives it all faces again. */
  setSlotFace(slot: number, face: number | null): void {
    this.library.call((error, scratch) => this.#wasm._fsk_player_set_slot_face(
      this.#player, whole(slot, 'the slot'), scratch.faceId(face), error));
  }

  /** @param timeMs When the picture was captured, on the clock that `update` gets. */
  submitFaces(tracking: Tracking, timeMs: number): void {
    this.library.call((error, scratch) => this.#wasm._fsk_player_submit_faces(
      this.#player, writeTracking(scratch, tracking, timeMs), error));
  }

  /** Forgets all faces at once, for when the camera changes. */
  resetTracking(): void {
    this.#wasm._fsk_player_reset_tracking(this.#player);
  }

  /** On at first. Off, stickers sit exactly on the submitted points. */
  setSmoothing(smoothing: boolean): void {
    this.#wasm._fsk_player_set_smoothing(this.#player, smoothing);
  }

  /** Switches packs in the next update, and not once their shaders are compiled. For export. */
  setBlocking(blocking: boolean): void {
    this.#wasm._fsk_player_set_blocking(this.#player, blocking);
  }

  /** With the same whole number, all chance comes out the same. */
  setSeed(seed: number): void {
    this.#wasm._fsk_player_set_seed(this.#player, BigInt(whole(seed, 'the seed')));
  }

  /** Drops the faces when the tracker's last result is this old. Zero, as at first, is never. */
  setFaceTimeout(timeoutMs: number): void {
    this.library.call((error) => this.#wasm._fsk_player_set_face_timeout(
      this.#player, microseconds(timeoutMs), error));
  }

  /** Stops the clocks and sounds of one slot, or of all. Stickers still follow the faces. */
  setPaused(paused: boolean, slot = ALL_SLOTS): void {
    this.library.call((error) => this.#wasm._fsk_player_set_paused(
      this.#player, slot, paused, error));
  }

  /** Shows one slot, or all, as if it had played for so long. */
  seek(positionMs: number, slot = ALL_SLOTS): void {
    this.library.call((error) => this.#wasm._fsk_player_seek(
      this.#player, slot, microseconds(positionMs), error));
  }

  positionMs(slot = 0): number {
    return Number(this.#wasm._fsk_player_position_us(this.#player, slot)) / 1000;
  }

  /** Fires `tap` or one of a pack's `appTriggers`; by default in all slots, for all faces. */
  fire(trigger: string, { slot = ALL_SLOTS, face }: { slot?: number; face?: number } = {}): void {
    this.library.call((error, scratch) => this.#wasm._fsk_player_fire_in_slot(
      this.#player, slot, scratch.text(trigger), scratch.faceId(face), error));
  }

  /** Moves the characters to an emotion, or back to their own for null. */
  setEmotion(emotion: string | null,
             { personality, intensity = 1 }: { personality?: string; intensity?: number } = {}) {
    this.library.call((error, scratch) => this.#wasm._fsk_player_set_emotion(
      this.#player, scratch.text(personality), scratch.text(emotion), intensity, error));
  }

  /** The change lasts as long as the slot's pack. */
  setProperty(property: Property, value: PropertyValue): void {
    const floats = floatsOf(value);
    this.library.call((error, scratch) => this.#wasm._fsk_player_set_property(
      this.#player, writeProperty(scratch, property), scratch.bytes(floats), floats.length, error));
  }

  /** Goes back to the pack's own value; without a key, for all of the node's properties. */
  clearProperty(property: Omit<Property, 'key'> & { key?: string }): void {
    this.library.call((error, scratch) => this.#wasm._fsk_player_clear_property(
      this.#player, writeProperty(scratch, property), error));
  }

  /**
   * Replaces a node's frames (the key `picture`) or a material's texture (`picture.MATERIAL`). The
   * picture fits inside a sticker's shape or, with `fill`, fills it.
   */
  setPicture(property: Property, picture: Picture, { fill = false } = {}): void {
    this.library.call((error, scratch) => this.#wasm._fsk_player_set_picture(
      this.#player, writeProperty(scratch, property), writeBitmap(scratch, picture, fill), error));
  }

  /** Advances the stickers, and returns what has happened since the last update. */
  update(timeMs: number): PlayerEvent[] {
    const wasm = this.#wasm;
    this.library.call((error) => wasm._fsk_player_update(
      this.#player, microseconds(timeMs), error));
    return this.library
      .list<Omit<PlayerEvent, 'type'> & { type: number }>(
        'event', (_, event) => wasm._fsk_player_poll_event(this.#player, event))
      .map((event) => withFace({ ...event, type: EVENT_TYPES[event.type] }));
  }

  /** Those of the last update; the first is the one tracked longest. */
  faces(): FaceState[] {
    return readFaces(this.library, this.#player);
  }

  /** Says that you will read surfaces. Call it before submitting their faces. */
  setFaceSurfaces(wanted: boolean): void {
    this.library.call((error) => this.#wasm._fsk_player_set_face_surfaces(
      this.#player, wanted, error));
  }

  /** @param index In `faces()`. */
  faceSurface(index: number): FaceSurface {
    return this.library.get('face_surface', (surface) => this.library.call(
      (error) => this.#wasm._fsk_player_get_face_surface(this.#player, index, surface, error)));
  }

  /** The triangles that all surfaces share. */
  surfaceTopology(): FaceMesh {
    return readMesh(this.library, 'surface_topology', this.#wasm._fsk_get_surface_topology);
  }

  /** The flat face that masks are painted on. Its first 106 vertices are the landmarks. */
  maskTemplate(): FaceMesh {
    return readMesh(this.library, 'mask_template', this.#wasm._fsk_get_mask_template);
  }

  usage(): Usage {
    return this.library.get(
      'player_usage', (usage) => this.#wasm._fsk_player_get_usage(this.#player, usage));
  }

  /** Frees frames that were decoded ahead. */
  trim(): void {
    this.#wasm._fsk_player_trim(this.#player);
  }

  close(): void {
    this.#loads.forEach((load) => load.abort());
    this.handle.close();
  }
}
