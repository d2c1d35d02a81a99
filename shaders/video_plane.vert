// Packs four samples of a video plane into each pixel. Their coordinates are worked out here, since
// a fragment shader may have only mediump.
attribute vec4 a_position;
attribute vec3 a_uv_opacity;

// How far each sample lies from the pixel's middle, along u.
uniform vec4 u_offsets;

varying vec2 v_uvs[4];

void main() {
    gl_Position = a_position;
    for (int i = 0; i < 4; i++) {
        v_uvs[i] = a_uv_opacity.xy + vec2(u_offsets[i], 0.0);
    }
}
