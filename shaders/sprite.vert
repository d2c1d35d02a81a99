// Sprites, the camera picture and finished layers. Positions arrive in clip space.
attribute vec4 a_position;
attribute vec3 a_uv_opacity;

#ifdef TINTED
attribute vec3 a_tint;
varying mediump vec3 v_tint;
#endif

#ifdef MASKED
uniform mat3 u_picture_from_clip;
varying vec3 v_in_picture;
#endif

varying vec2 v_uv;
varying mediump float v_opacity;

void main() {
    gl_Position = a_position;
    v_uv = a_uv_opacity.xy;
    v_opacity = a_uv_opacity.z;
#ifdef TINTED
    v_tint = a_tint;
#endif
#ifdef MASKED
    v_in_picture = u_picture_from_clip * a_position.xyw;
#endif
}
