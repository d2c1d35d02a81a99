// For a quad that covers a small image.
attribute vec4 a_position;
attribute vec3 a_uv_opacity;

varying mediump vec2 v_uv;

void main() {
    gl_Position = a_position;
    v_uv = a_uv_opacity.xy;
}
