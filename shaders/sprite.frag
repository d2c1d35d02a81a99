precision mediump float;

// mediump has only ten bits, too few to address the texels of a large atlas.
#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec2 v_uv;
#else
varying vec2 v_uv;
#endif
varying float v_opacity;
#ifdef TINTED
varying vec3 v_tint;
#endif

uniform sampler2D u_texture;

void main() {
    gl_FragColor = texture2D(u_texture, v_uv) * v_opacity;
#ifdef TINTED
    gl_FragColor.rgb *= v_tint;
#endif
}
