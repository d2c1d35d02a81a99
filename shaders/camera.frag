// The camera picture. Features: EXTERNAL, YCBCR, BGRA, or GREY for a mask; and REDUCED for a picture
// shown small.
#ifdef EXTERNAL
#extension GL_OES_EGL_image_external : require
#endif

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

varying vec2 v_uv;

#ifdef EXTERNAL
uniform mediump samplerExternalOES u_texture;
#else
uniform mediump sampler2D u_texture;
#endif

#ifdef YCBCR
uniform mediump mat4 u_rgb_from_stored;
uniform mediump sampler2D u_chroma_texture;
// Chroma covers more than Y where a side is odd.
uniform vec2 u_chroma_scale;
#endif

#ifdef REDUCED
// Each pixel is the mean of a grid of samples: their counts along x and y, and the two steps.
uniform vec2 u_tap_counts;
uniform vec4 u_tap_steps;
const float MAX_TAPS = 16.0;
#endif

mediump vec3 read_stored(vec2 uv) {
    mediump vec3 stored = texture2D(u_texture, uv).rgb;
#ifdef YCBCR
    // Cr is in green or in alpha. A red-green texture reads as blue 0 and alpha 1. In a
    // luminance-alpha texture that would be Cb 0 and Cr 1, which no real colour has.
    mediump vec4 pair = texture2D(u_chroma_texture, uv * u_chroma_scale);
    stored.yz = pair.b == 0.0 && pair.a == 1.0 ? pair.rg : pair.ra;
#endif
    return stored;
}

void main() {
#ifdef REDUCED
    vec2 middle = 0.5 * (u_tap_counts - 1.0);
    vec3 sum = vec3(0.0);
    for (float y = 0.0; y < MAX_TAPS; y++) {
        if (y >= u_tap_counts.y) break;
        // Summing by rows keeps the rounding error small at mediump.
        vec3 row = vec3(0.0);
        for (float x = 0.0; x < MAX_TAPS; x++) {
            if (x >= u_tap_counts.x) break;
            row += read_stored(v_uv + (x - middle.x) * u_tap_steps.xy +
                               (y - middle.y) * u_tap_steps.zw);
        }
        sum += row / u_tap_counts.x;
    }
    mediump vec3 stored = sum / u_tap_counts.y;
#else
    mediump vec3 stored = read_stored(v_uv);
#endif
#if defined(YCBCR)
    gl_FragColor = vec4((u_rgb_from_stored * vec4(stored, 1.0)).rgb, 1.0);
#elif defined(BGRA)
    gl_FragColor = vec4(stored.bgr, 1.0);
#elif defined(GREY)
    gl_FragColor = stored.rrrr;
#else
    gl_FragColor = vec4(stored, 1.0);
#endif
}
