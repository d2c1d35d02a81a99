// Features: TINTED and MASKED.
#include "precision.glsl"
precision mediump float;
#include "masks.glsl"

varying POSITION vec2 v_uv;
#ifdef MASKED
varying POSITION vec3 v_in_picture;
#endif
varying float v_opacity;
#ifdef TINTED
varying vec3 v_tint;
#endif

uniform sampler2D u_texture;

void main() {
    gl_FragColor = texture2D(u_texture, v_uv) * (v_opacity * coverage(v_in_picture.xy / v_in_picture.z));
#ifdef TINTED
    gl_FragColor.rgb *= v_tint;
#endif
}
