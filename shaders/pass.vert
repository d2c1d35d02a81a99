// All passes on the camera picture. Positions arrive in the clip space of the output.
attribute vec4 a_position;
attribute vec3 a_uv_opacity;

varying vec2 v_uv;
varying vec2 v_at;
varying mediump float v_opacity;

void main() {
    gl_Position = a_position;
    v_uv = a_uv_opacity.xy;
    v_at = a_position.xy * 0.5 + 0.5;
    v_opacity = a_uv_opacity.z;
}
