// Soft light or overlay, as CSS defines them. Inputs: the picture; a frame.
// Parameters: 0.rgb, the frame's tint; 0.w, 1 for overlay.
#include "pass.glsl"

void main() {
    vec3 below = texture2D(u_input0, v_at).rgb;
    vec4 frame = texture2D(u_input1, v_uv);
    vec3 above = min(frame.rgb / max(frame.a, 0.002), 1.0) * u_parameters[0].rgb;

    vec3 lifted = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), step(0.25, below));
    vec3 soft = below + (2.0 * above - 1.0) * mix(below * (1.0 - below), lifted - below, step(0.5, above));
    vec3 overlay = mix(2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), step(0.5, below));
    gl_FragColor = vec4(mix(soft, overlay, u_parameters[0].w), 1.0) * (frame.a * v_opacity * coverage(v_at));
}
