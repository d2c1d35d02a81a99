// The result multiplies the target. Light that scatters in skin keeps a shadow a little red.
precision mediump float;

varying vec3 v_uv_strength;

uniform sampler2D u_texture;

void main() {
    float shade = texture2D(u_texture, v_uv_strength.xy).a * v_uv_strength.z;
    gl_FragColor = vec4(sqrt(1.0 - shade * vec3(0.92, 1.0, 1.0)), 1.0);
}
