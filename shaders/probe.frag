// Measures the camera picture's light into 2 by 2 texels, which stay on the GPU. Read bilinearly at
// 0.5 + 0.25 · normal.xy, they give the root of a factor on that surface's light, over 1.6.
//
// Brightness and cast come from the whole picture, since a face's own colour says more about its
// skin than about the light. The face only limits them, and gives the direction.
precision mediump float;

#include "srgb.glsl"

varying vec2 v_uv;

uniform sampler2D u_picture;
uniform sampler2D u_previous;
// fsk_light_probe's `patches` in the first two columns. The third has its `right`, and how much of
// the way to go from the previous result.
uniform mat4 u_parameters;

const vec3 luma = vec3(0.2126, 0.7152, 0.0722);
// Of a well exposed picture: its bright parts, and the darkest and the lightest skin.
const float usual_white = 0.45;
const vec2 skin_range = vec2(0.06, 0.5);
const vec3 skin_hue = vec3(1.42, 0.9, 0.72);

// Bright and pale parts count for more, since they are the most likely to be white.
vec3 measure_white() {
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < 12.0; y += 1.0) {
        vec4 row = vec4(0.0);
        for (float x = 0.5; x < 12.0; x += 1.0) {
            vec3 color = texture2D(u_picture, vec2(x, y) / 12.0).rgb;
            float brightness = color.g + 2.0 * min(min(color.r, color.b), color.g) + 0.05;
            row += vec4(color, 1.0) * (brightness * brightness * brightness);
        }
        sum += row;
    }
    return linear_from_srgb(sum.rgb / sum.a) + 0.002;
}

vec3 measure_patch(vec2 middle) {
    vec3 sum = vec3(0.0);
    for (float y = -1.0; y < 1.5; y += 1.0) {
        for (float x = -1.0; x < 1.5; x += 1.0) {
            sum += texture2D(u_picture, middle + vec2(x, y) * u_parameters[1].zw / 3.0).rgb;
        }
    }
    return linear_from_srgb(sum / 9.0) + 0.002;
}

// A blue wall is no blue light: most of a cast counts only as far as the skin has it too.
vec3 find_cast(vec3 white, vec3 skin) {
    vec3 of_picture = log2(white / dot(white, luma));
    vec3 of_skin = log2(skin / (dot(skin, luma) * skin_hue));
    vec3 of_both = clamp(of_picture, min(of_skin, 0.0), max(of_skin, 0.0));
    vec3 color = exp2(clamp(mix(of_picture, of_both, 0.6), -2.5, 2.0));
    return color / dot(color, luma);
}

// Beards and fringes also darken a face, so up and down count for less.
vec2 find_direction(float left, float right, float top) {
    vec2 across = u_parameters[2].xy;
    float middle = 0.5 * (left + right);
    float upward = clamp((top - middle) / (top + middle), -0.2, 0.3);
    vec2 slope = across * 1.8 * (right - left) / (right + left) + vec2(-across.y, across.x) * upward;
    return slope * (0.9 / max(abs(slope.x) + abs(slope.y), 0.9));
}

void main() {
    vec3 white = measure_white();
    vec3 left = measure_patch(u_parameters[0].xy);
    vec3 right = measure_patch(u_parameters[0].zw);
    vec3 top = measure_patch(u_parameters[1].xy);
    vec3 skin = (left + right + top) / 3.0;
    vec2 limits = dot(skin, luma) / skin_range;
    float brightness = min(clamp(dot(white, luma) / usual_white, limits.y, limits.x), 1.1);
    vec2 slope = find_direction(dot(left, luma), dot(right, luma), dot(top, luma));
    vec3 root = sqrt(brightness * find_cast(white, skin)) * (1.0 + 0.5 * dot(slope, 4.0 * v_uv - 2.0));

    // A step of under one level would be rounded away, and the result would never arrive.
    vec3 previous = texture2D(u_previous, v_uv).rgb;
    vec3 way = min(root / 1.6, 1.0) - previous;
    vec3 least = step(1.5 / 255.0, abs(way)) / 255.0;
    vec3 step_taken = way * u_parameters[2].z;
    step_taken += clamp(way, -least, least) - clamp(step_taken, -least, least);
    gl_FragColor = vec4(previous + step_taken, 1.0);
}
