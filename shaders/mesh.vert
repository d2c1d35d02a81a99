// Meshes arrive skinned and morphed, so the uniforms do not grow with a model's joints.
#include "mesh.glsl"

attribute vec3 a_position;
attribute vec3 a_normal;
attribute vec2 a_uv;
attribute vec4 a_color;
attribute vec4 a_tangent;
attribute vec2 a_second_uv;

uniform mat4 u_clip_from_mesh;
uniform mat4 u_eye_from_mesh;
uniform mat3 u_light_from_mesh;
uniform mat3 u_light_products;
uniform mat3 u_light_squares;
uniform vec4 u_base_color;
uniform float u_normal_scale;
// 0 for a mesh without colours and coordinates, whose attributes then hold other bytes.
uniform float u_has_surface;

// One mesh may be drawn by two programs, whose depths must then be equal.
invariant gl_Position;

vec3 in_light(vec3 direction) {
    vec3 turned = u_light_from_mesh * direction;
    return turned * inversesqrt(max(dot(turned, turned), 1e-36));
}

void main() {
    gl_Position = u_clip_from_mesh * vec4(a_position, 1.0);
    v_uvs = a_uv.xyxy * u_has_surface;
#ifdef SECOND_UV
    v_uvs.zw = a_second_uv;
#endif
    vec4 color = vec4(linear_from_srgb(a_color.rgb), a_color.a);
    v_color = u_base_color * mix(vec4(1.0), color, u_has_surface);

#ifndef UNLIT
    vec3 n = in_light(a_normal);
    vec3 on_both_sides = u_light_products * (n * n.yzx) + u_light_squares * (n * n);
    v_normal = n;
    v_irradiance = max(on_both_sides + u_light_slope * n, 0.0);
    v_back_irradiance = max(on_both_sides - u_light_slope * n, 0.0);
#endif
#ifdef GLOSSY
    v_eye = (u_eye_from_mesh * vec4(a_position, 1.0)).xyz;
#endif
#ifdef NORMAL_MAP
    v_tangent = in_light(a_tangent.xyz) * u_normal_scale;
    v_bitangent = in_light(cross(a_normal, a_tangent.xyz) * a_tangent.w) * u_normal_scale;
#endif
}
