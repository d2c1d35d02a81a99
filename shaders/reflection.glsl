// Image-based light by the split sum.
//
// The environment texture is 512 by 256. It has five squares, filtered for the roughnesses 0, 0.2
// and so on. Their sides halve from 256, and each lies at the top, as far from the left as it is
// wide. A square is an equal-area map of all directions, with the viewer's in its middle and a
// margin of one texel. A texel holds (rgb · a · 16)².
uniform sampler2D u_environment;

vec3 read_square(vec2 place, float side) {
    vec2 uv = side * vec2(0.75, 0.5) + place * (side - 1.0 / 128.0) * vec2(0.25, -0.5);
    vec4 texel = texture2D(u_environment, uv);
    return texel.rgb * texel.a;
}

// At a roughness of 1, the reflection is the irradiance.
vec3 read_environment(vec3 direction, float roughness, vec3 irradiance) {
    vec2 place = direction.xy * inversesqrt(max(2.0 + 2.0 * direction.z, dot(direction.xy, direction.xy) + 1e-4));
    float level = min(floor(roughness * 5.0), 3.0);
    float beyond = roughness * 5.0 - level;
    float side = exp2(-level);
    vec3 root = 16.0 * mix(read_square(place, side), read_square(place, 0.5 * side), min(beyond, 1.0));
    return mix(root * root, irradiance, max(beyond - 1.0, 0.0));
}

// Of even light on a GGX surface: x is the share that one bounce does not return, and y the share
// that it returns whatever the colour. Both are fitted to the integrals.
vec2 integrate_ggx(float cosine, float roughness) {
    float a = roughness * roughness;
    float grazing = 1.0 - cosine;
    float squared = grazing * grazing;
    return vec2(a * (0.698 - 0.274 * cosine + a * (0.782 * cosine - 0.417)),
                squared * squared * grazing / (1.0 + a * (2.0 + 8.0 * grazing)));
}
