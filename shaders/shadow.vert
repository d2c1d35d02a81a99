// Lays the blurred view from the light on the face.
attribute vec3 a_position;
attribute vec4 a_color;

uniform mat4 u_clip_from_mesh;
uniform mat4 u_shadow_from_mesh;
uniform float u_strength;

varying mediump vec3 v_uv_strength;

void main() {
    gl_Position = u_clip_from_mesh * vec4(a_position, 1.0);
    vec2 uv = 0.5 + 0.5 * (u_shadow_from_mesh * vec4(a_position, 1.0)).xy;
    v_uv_strength = vec3(uv, u_strength * a_color.a);
}
