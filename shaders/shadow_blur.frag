// Shrinks the view from the light, with a tent filter on its alpha.
precision mediump float;

varying vec2 v_uv;

uniform sampler2D u_texture;
// The step between samples, and the last place that may be read.
uniform vec4 u_steps;

void main() {
    float sum = 0.0;
    for (float y = -2.5; y < 3.0; y += 1.0) {
        for (float x = -2.5; x < 3.0; x += 1.0) {
            vec2 uv = min(v_uv + vec2(x, y) * u_steps.xy, u_steps.zw);
            sum += texture2D(u_texture, uv).a * (3.0 - abs(x)) * (3.0 - abs(y));
        }
    }
    gl_FragColor = vec4(sum / 81.0);
}
