// A colour table. Inputs: the picture; the table, with a square of red and green for each blue.
// Parameters: 0.x, entries along an axis, less 1; 0.yz, the size of a square; 0.w, the strength;
// 1.x, squares in a row; 1.yz, the scale and offset from a colour into a square.
#include "pass.glsl"

vec3 look_up(vec2 in_square, float blue) {
    float row = floor((blue + 0.5) * u_parameters[0].y);
    vec2 square = vec2(blue - row * u_parameters[1].x, row);
    return texture2D(u_input1, (square + in_square) * u_parameters[0].yz).rgb;
}

void main() {
    vec3 color = texture2D(u_input0, v_uv).rgb;
    vec2 in_square = color.rg * u_parameters[1].y + u_parameters[1].z;
    float place = color.b * u_parameters[0].x;
    float blue = max(ceil(place) - 1.0, 0.0);
    vec3 graded = mix(look_up(in_square, blue), look_up(in_square, blue + 1.0), place - blue);
    gl_FragColor = vec4(mix(color, graded, u_parameters[0].w * coverage(v_uv)), 1.0);
}
