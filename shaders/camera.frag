// The camera picture. Variants: EXTERNAL and YCBCR.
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
uniform mediump mat4 u_rgb_from_stored;

#ifdef YCBCR
uniform mediump sampler2D u_second_texture;
// Chroma covers more than Y where a side is odd, and its padding may differ.
uniform vec2 u_chroma_scale;
#endif

void main() {
    mediump vec3 stored = texture2D(u_texture, v_uv).rgb;
#ifdef YCBCR
    // A red and green texture gives blue 0 and alpha 1; as luminance and alpha, that is no colour.
    mediump vec4 pair = texture2D(u_second_texture, v_uv * u_chroma_scale);
    stored.yz = pair.b == 0.0 && pair.a == 1.0 ? pair.rg : pair.ra;
#endif
    gl_FragColor = vec4((u_rgb_from_stored * vec4(stored, 1.0)).rgb, 1.0);
}
