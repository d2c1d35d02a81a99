// A bilateral blur: samples count less the more they differ from the middle one, for its brightness.
// Alpha is 0 for what is much darker than the skin, as hair is.
// Parameters: 0.xy, the step between samples; 1, two points on the cheeks.
#include "pass.glsl"

void main() {
    vec3 middle = texture2D(u_input0, v_uv).rgb;
    float sensitivity = 4.0 / (luma(middle) + 0.1);
    vec4 sum = vec4(0.0);
    for (float y = -2.0; y < 2.5; y++) {
        for (float x = -2.0; x < 2.5; x++) {
            vec3 color = texture2D(u_input0, v_uv + vec2(x, y) * u_parameters[0].xy).rgb;
            vec3 difference = (color - middle) * sensitivity;
            float weight = 1.0 / (1.0 + dot(difference, difference) + 0.2 * (x * x + y * y));
            sum += vec4(color, 1.0) * weight * weight;
        }
    }
    vec3 blurred = sum.rgb / sum.a;
    vec3 cheeks = texture2D(u_input0, u_parameters[1].xy).rgb + texture2D(u_input0, u_parameters[1].zw).rgb;
    gl_FragColor = vec4(blurred, smoothstep(0.4, 0.62, (luma(blurred) + 0.02) / (0.5 * luma(cheeks) + 0.02)));
}
