// What the passes on the skin share. u and v are on the mask's template.
// Inputs: the picture; the faces' blurred tiles; the shape that is painted, on half of the template.
// Parameters: 0, the scale and offset into that shape.
#include "pass.glsl"

vec4 shape() {
    vec2 folded = vec2(abs(v_uv.x - 0.5), v_uv.y);
    return texture2D(u_input2, folded * u_parameters[0].xy + u_parameters[0].zw);
}
