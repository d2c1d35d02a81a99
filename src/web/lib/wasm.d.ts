// The module that Emscripten builds. It exports every function that is declared here.
// Addresses, enums and C's booleans are numbers.

/** An address in the module's memory, or 0 for NULL. */
type At = number;
/** An fsk_result. */
type Result = number;

export interface Wasm {
  HEAPU8: Uint8Array;
  GL: {
    registerContext(gl: WebGLRenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  UTF8ToString(text: At): string;
  ccall(name: 'web_open_pack', result: 'number', types: [], values: number[],
        options: { async: true }): Promise<Result>;
  /** glue.c calls these two while a pack opens. */
  onProblem(severity: number, message: string): void;
  onPause(fraction: number): Promise<boolean>;

  _malloc(sizeBytes: number): At;
  _free(memory: At): void;
  _web_fields(): At;
  _web_placement(list: At, index: number): At;
  _web_open_pack(zip: At, sizeBytes: number, options: At, pauses: boolean, pack: At,
                 error: At): Result;
  _web_bind_texture(name: number): number;
  _web_delete_texture(name: number): void;
  _web_create_framebuffer(texture: number): number;
  _web_delete_framebuffer(name: number): void;

  _fsk_version(): At;
  _fsk_pack_release(pack: At): void;
  _fsk_pack_get_info(pack: At, info: At): void;
  _fsk_pack_get_node(pack: At, node: number, info: At): number;
  _fsk_pack_get_property(pack: At, node: number, index: number, info: At): number;
  _fsk_pack_need_name(pack: At, kind: number, index: number): At;
  _fsk_pack_get_sound(pack: At, index: number, sound: At): number;

  _fsk_player_create(options: At, player: At, error: At): Result;
  _fsk_player_destroy(player: At): void;
  _fsk_player_set_slot(player: At, slot: number, pack: At, error: At): Result;
  _fsk_player_set_slot_face(player: At, slot: number, faceId: At, error: At): Result;
  _fsk_player_submit_faces(player: At, tracking: At, error: At): Result;
  _fsk_player_reset_tracking(player: At): void;
  _fsk_player_set_smoothing(player: At, smoothing: boolean): void;
  _fsk_player_set_blocking(player: At, blocking: boolean): void;
  _fsk_player_set_seed(player: At, seed: bigint): void;
  _fsk_player_set_face_timeout(player: At, timeoutUs: bigint, error: At): Result;
  _fsk_player_set_paused(player: At, slot: number, paused: boolean, error: At): Result;
  _fsk_player_seek(player: At, slot: number, positionUs: bigint, error: At): Result;
  _fsk_player_position_us(player: At, slot: number): bigint;
  _fsk_player_fire_in_slot(player: At, slot: number, trigger: At, faceId: At, error: At): Result;
  _fsk_player_set_emotion(player: At, personality: At, emotion: At, intensity: number,
                          error: At): Result;
  _fsk_player_update(player: At, timeUs: bigint, error: At): Result;
  _fsk_player_poll_event(player: At, event: At): number;
  _fsk_player_get_usage(player: At, usage: At): void;
  _fsk_player_trim(player: At): void;
  _fsk_player_set_property(player: At, property: At, values: At, count: number, error: At): Result;
  _fsk_player_clear_property(player: At, property: At, error: At): Result;
  _fsk_player_set_picture(player: At, property: At, bitmap: At, error: At): Result;
  _fsk_player_node_status_in_slot(player: At, slot: number, node: number): number;
  _fsk_player_node_status_in_view(player: At, view: At, frame: At, slot: number,
                                  node: number): number;

  _fsk_player_get_face(player: At, index: number, face: At): number;
  _fsk_player_get_face_geometry(player: At, view: At, index: number, geometry: At,
                                error: At): Result;
  _fsk_player_set_face_surfaces(player: At, wanted: boolean, error: At): Result;
  _fsk_player_get_face_surface(player: At, index: number, surface: At, error: At): Result;
  /** A struct that C returns is written to the first argument. */
  _fsk_get_surface_topology(topology: At): void;
  _fsk_get_mask_template(template: At): void;

  _fsk_player_build(player: At, view: At, list: At, error: At): Result;
  _fsk_player_build_photo(player: At, view: At, tracking: At, list: At, error: At): Result;
  _fsk_player_build_still(player: At, view: At, tracking: At, list: At, error: At): Result;
  _fsk_player_take_snapshot(player: At, snapshot: At, error: At): Result;
  _fsk_snapshot_build(snapshot: At, view: At, tracking: At, list: At, error: At): Result;
  _fsk_snapshot_destroy(snapshot: At): void;
  _fsk_draw_list_create(allocator: At, list: At, error: At): Result;
  _fsk_draw_list_destroy(list: At): void;
  _fsk_draw_list_hit_test(list: At, x: number, y: number): At;

  _fsk_renderer_create(options: At, renderer: At, error: At): Result;
  _fsk_renderer_destroy(renderer: At): void;
  _fsk_renderer_set_framebuffer(renderer: At, name: bigint): void;
  _fsk_renderer_draw(renderer: At, list: At, error: At): Result;
  _fsk_renderer_draw_camera(renderer: At, frame: At, list: At, error: At): Result;
  _fsk_renderer_read_pixels(renderer: At, list: At, pixels: At, sizeBytes: number,
                            error: At): Result;
  _fsk_renderer_read_video_frame(renderer: At, list: At, frame: At, error: At): Result;
  _fsk_renderer_forget_context(renderer: At): void;
  _fsk_renderer_get_stats(renderer: At, stats: At): void;
}

export default function load(settings: { locateFile?: () => string }): Promise<Wasm>;
