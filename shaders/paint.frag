// Paints the input. Parameters: 0, a factor on the input; 1.x, the least alpha that the input counts as having.
#include "pass.glsl"

void main() {
    vec4 color = texture2D(u_input0, v_uv);
    gl_FragColor = vec4(color.rgb, max(color.a, u_parameters[1].x)) * u_parameters[0] * coverage(v_at);
}
