// The mean of 4 by 4 samples, whose colours count by their alpha. The alphas count equally.
// Parameters: 0.xy, the step between samples; 0.zw, a sample counts alpha * z + w.
#include "pass.glsl"

void main() {
    vec4 sum = vec4(0.0);
    float alpha = 0.0;
    for (float y = -1.5; y < 2.0; y++) {
        for (float x = -1.5; x < 2.0; x++) {
            vec4 color = texture2D(u_input0, v_uv + vec2(x, y) * u_parameters[0].xy);
            sum += vec4(color.rgb, 1.0) * max(color.a * u_parameters[0].z + u_parameters[0].w, 0.002);
            alpha += color.a;
        }
    }
    gl_FragColor = vec4(sum.rgb / sum.a, alpha / 16.0);
}
