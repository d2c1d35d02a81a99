// The module that Emscripten builds from glue.c. Pointers and C's booleans are numbers.
export interface Wasm {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  GL: {
    registerContext(gl: WebGLRenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  UTF8ToString(text: number): string;
  ccall(name: 'web_fire', result: 'number', types: ['string'], values: [string]): number;
  _malloc(sizeBytes: number): number;
  _free(memory: number): void;

  _web_error(): number;
  _web_create(): number;
  _web_open_pack(zip: number, sizeBytes: number, preview: boolean): number;
  _web_release_pack(pack: number): void;
  _web_pack_info(pack: number): number;
  _web_pack_sound(pack: number, node: number): number;
  _web_set_pack(pack: number): number;
  _web_submit_faces(layout: number, timeMs: number, width: number, height: number, points: number,
                    hasZ: boolean, pointCount: number, faceCount: number): number;
  _web_reset_tracking(): void;
  _web_set_seed(seed: number): void;
  _web_update(timeMs: number): number;
  _web_poll_event(): number;
  _web_bind_camera_texture(): void;
  _web_draw(width: number, height: number, pictureWidth: number, pictureHeight: number,
            mirrored: boolean): number;
  _web_forget_context(): void;
}

export default function load(): Promise<Wasm>;
