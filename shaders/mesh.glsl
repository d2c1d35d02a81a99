// What mesh.vert hands to mesh.frag: at most eight varyings, which every device has.
#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec4 v_uvs;
#else
varying mediump vec4 v_uvs;
#endif
varying mediump vec4 v_color;
varying mediump vec3 v_normal;
varying mediump vec3 v_eye;
varying mediump vec3 v_tangent;
varying mediump vec3 v_bitangent;
varying mediump vec3 v_irradiance;
varying mediump vec3 v_back_irradiance;

// With the two matrices in mesh.vert, this is fsk_draw_light's `irradiance`.
uniform mediump mat3 u_light_slope;

#include "srgb.glsl"
