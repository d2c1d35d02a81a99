#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

varying vec2 v_uvs[4];

uniform mediump sampler2D u_texture;
// A column for each sample: its weights of red, green and blue, and a constant.
uniform mediump mat4 u_weights;

void main() {
    gl_FragColor = vec4(dot(u_weights[0], vec4(texture2D(u_texture, v_uvs[0]).rgb, 1.0)),
                        dot(u_weights[1], vec4(texture2D(u_texture, v_uvs[1]).rgb, 1.0)),
                        dot(u_weights[2], vec4(texture2D(u_texture, v_uvs[2]).rgb, 1.0)),
                        dot(u_weights[3], vec4(texture2D(u_texture, v_uvs[3]).rgb, 1.0)));
}
