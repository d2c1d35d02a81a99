// glTF's metallic-roughness shading in linear colour, written sRGB-encoded and premultiplied.
// The features are the FSK_MESH_ bits of draw_list.h, and TINT.
//
// Glass takes two draws, since one alpha cannot tint. With TINT the result is a hue that multiplies
// what is behind. Without, it is the reflection, with the alpha that dims what is behind.
precision mediump float;

#include "mesh.glsl"
#include "reflection.glsl"

uniform sampler2D u_base_map;
uniform sampler2D u_emission_map;
uniform sampler2D u_metal_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_occlusion_map;
uniform sampler2D u_transmission_map;
uniform sampler2D u_probe;

uniform vec3 u_emission;
uniform vec3 u_attenuation;
// Metalness, roughness, reflectance and transmission.
uniform vec4 u_surface;
uniform float u_occlusion_strength;
// The cutoff of a masked surface; the least alpha, 1 unless blended; the mesh's opacity; and 1 if
// only the solid part of glass is drawn.
uniform vec4 u_alpha;
// 1 for each map that has the second UVs: by fsk_map_kind, and then for emission.
uniform vec4 u_second_uvs;
uniform float u_emission_second_uv;
// What the normal's x and the probe's texels are multiplied by.
uniform vec2 u_probe_scales;

#ifdef SECOND_UV
#define UV(is_second) mix(v_uvs.xy, v_uvs.zw, is_second)
#else
#define UV(is_second) v_uvs.xy
#endif

// What Khronos's PBR Neutral takes off, for the reflection that every surface has.
const float tone_offset = 0.04;

vec3 tone_map(vec3 color) {
    float least = min(min(color.r, color.g), min(color.b, 2.0 * tone_offset));
    color -= least - least * least / (4.0 * tone_offset);
    float peak = max(max(color.r, color.g), max(color.b, 0.76));
    float new_peak = 1.0 - 0.0576 / (peak - 0.52);
    return new_peak + (color / peak - 1.0) * (new_peak / (1.0 + 0.15 * (peak - new_peak)));
}

float largest(vec3 color) {
    return max(max(color.r, color.g), max(color.b, 1e-4));
}

void main() {
    vec4 base = v_color;
    float metal = u_surface.x;
    float roughness = u_surface.y;
    float occlusion = 1.0;
#ifdef BASE_MAP
    vec4 texel = texture2D(u_base_map, v_uvs.xy);
    base *= vec4(linear_from_srgb(texel.rgb), texel.a);
#endif
#ifdef METAL_MAP
    vec3 factors = texture2D(u_metal_map, UV(u_second_uvs.x)).rgb;
    roughness *= factors.g;
    metal *= factors.b;
#ifdef PACKED_OCCLUSION
    occlusion = mix(1.0, factors.r, u_occlusion_strength);
#endif
#endif
#ifdef GLASS
    float transmission = u_surface.w;
#ifdef TRANSMISSION_MAP
    transmission *= texture2D(u_transmission_map, UV(u_second_uvs.w)).r;
#endif
    vec3 passing = base.rgb * u_attenuation * (transmission * (1.0 - metal));
    vec3 hue = srgb_from_linear((passing + 1e-4) / (largest(passing) + 1e-4));
#else
    const float transmission = 0.0;
#endif
#ifdef MASKED
    // This is a feature because `discard` turns off the early depth test of mobile GPUs.
    if (base.a * (1.0 - u_alpha.w * transmission * (1.0 - metal)) < u_alpha.x) {
        discard;
    }
#endif
    float alpha = clamp(base.a, u_alpha.y, 1.0) * u_alpha.z;

#if defined(UNLIT)
    gl_FragColor = vec4(srgb_from_linear(clamp(base.rgb, 0.0, 1.0)), 1.0) * alpha;
#elif defined(TINT) && defined(GLASS)
    float tinted = alpha * sqrt(largest(passing));
    gl_FragColor = vec4(mix(vec3(1.0), hue, tinted / (1.0 - alpha + tinted)), 1.0);
#else
    vec3 normal = v_normal;
    vec3 irradiance = v_irradiance;
#ifdef TWO_SIDED
    float side = gl_FrontFacing ? 1.0 : -1.0;
    irradiance = gl_FrontFacing ? v_irradiance : v_back_irradiance;
#else
    const float side = 1.0;
#endif
#ifdef NORMAL_MAP
    vec3 bump = texture2D(u_normal_map, UV(u_second_uvs.y)).xyz * 2.0 - 1.0;
    normal = v_tangent * bump.x + v_bitangent * bump.y + normal * bump.z;
#endif
    normal *= side * inversesqrt(max(dot(normal, normal), 0.001));
#ifdef NORMAL_MAP
    irradiance = max(irradiance + u_light_slope * (normal - side * v_normal), 0.0);
#endif
#ifdef OCCLUSION_MAP
    occlusion = mix(1.0, texture2D(u_occlusion_map, UV(u_second_uvs.z)).r, u_occlusion_strength);
#endif

#ifdef GLOSSY
    vec3 eye = normalize(v_eye);
    float cosine = dot(normal, eye);
    float a = roughness * roughness;
    // A rough surface reflects more from along its normal.
    vec3 direction = normalize(mix(2.0 * cosine * normal - eye, normal, a * a));
    vec3 radiance = read_environment(direction, roughness, irradiance);
    vec2 shares = integrate_ggx(clamp(cosine, 0.0, 1.0), roughness);
#else
    vec3 radiance = irradiance;
    const vec2 shares = vec2(0.58, 0.004);
#endif
    // The division adds the light that bounces more than once.
    float colored = 1.0 - shares.x - shares.y;
    vec3 reflectance = mix(vec3(u_surface.z), min(base.rgb, 1.0), metal);
    vec3 specular = (reflectance * colored + shares.y) / (1.0 - shares.x * reflectance);
    float entering = 1.0 - u_surface.z * colored - shares.y;
    vec3 diffuse = base.rgb * (entering * (1.0 - metal) * (1.0 - transmission));
    vec3 lit = (diffuse * irradiance + specular * radiance) * occlusion;

    // Blending is in sRGB. For glass it is made exact over this background, which is mid-grey.
    float behind = 0.214;
#ifdef MATCHED
    vec2 place = 0.5 + 0.25 * vec2(normal.x * u_probe_scales.x, normal.y);
    vec3 root = texture2D(u_probe, place).rgb * u_probe_scales.y;
    lit *= root * root;
    behind *= max(root.g * root.g, 0.01);
#endif
#ifdef EMISSION_MAP
    lit += u_emission * linear_from_srgb(texture2D(u_emission_map, UV(u_emission_second_uv)).rgb);
#else
    lit += u_emission;
#endif

#ifdef GLASS
    // The camera's picture has been tone mapped already, so it gets the offset back first.
    vec3 through = passing * entering;
    vec3 shown = srgb_from_linear(tone_map(max(lit, 0.0) + through * (behind + tone_offset)));
    vec3 background = srgb_from_linear(vec3(behind));
    vec3 seen = through * behind;
    float kept = largest(shown * seen / (max(lit - tone_offset, 0.3 * lit) + seen + 1e-4)) / background.g;
    gl_FragColor = vec4(max(shown - kept * hue * background, 0.0), 1.0 - min(kept, 1.0)) * alpha;
#else
    gl_FragColor = vec4(srgb_from_linear(tone_map(max(lit, 0.0))), 1.0) * alpha;
#endif
#endif
}
