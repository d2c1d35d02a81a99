// Lights a surface in linear colour, and writes it sRGB-encoded and premultiplied.
// Feature: MASKED. It is optional because `discard` turns off the early depth test of mobile GPUs.
precision mediump float;

#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec2 v_uv;
#else
varying vec2 v_uv;
#endif
varying vec3 v_normal;
varying vec4 v_color;

uniform sampler2D u_base_texture;
uniform sampler2D u_emission_texture;
// 1 or 0 for each of these two textures.
uniform vec2 u_has_textures;
uniform vec3 u_emission;
uniform vec3 u_light_direction;
uniform vec3 u_light_color;
uniform vec3 u_ambient_color;
// The cutoff of a masked surface, the least alpha (1 unless blended), and the mesh's opacity.
uniform vec3 u_alpha;

// Wrap lighting: surfaces that face a little away from the light get some, which softens the edge.
const float wrap = 0.5;

vec3 linear_from_srgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 srgb_from_linear(vec3 color) {
    vec3 curve = 1.055 * pow(max(color, 0.003), vec3(1.0 / 2.4)) - 0.055;
    return mix(color * 12.92, curve, step(0.0031308, color));
}

void main() {
    // Decoding a texel is most of the work here, and most stickers have at most one texture.
    vec4 surface = v_color;
    if (u_has_textures.x > 0.0) {
        vec4 texel = texture2D(u_base_texture, v_uv);
        surface *= vec4(linear_from_srgb(texel.rgb), texel.a);
    }
    vec3 emission = u_emission;
    if (u_has_textures.y > 0.0) {
        emission *= linear_from_srgb(texture2D(u_emission_texture, v_uv).rgb);
    }
#ifdef MASKED
    if (surface.a < u_alpha.x) {
        discard;
    }
#endif

    vec3 normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 0.001));
    float cosine = dot(gl_FrontFacing ? normal : -normal, u_light_direction);
    float facing = max(cosine + wrap, 0.0) / (1.0 + wrap);
    vec3 lit = surface.rgb * (u_ambient_color + u_light_color * facing) + emission;

    float alpha = clamp(surface.a, u_alpha.y, 1.0) * u_alpha.z;
    gl_FragColor = vec4(srgb_from_linear(clamp(lit, 0.0, 1.0)), 1.0) * alpha;
}
