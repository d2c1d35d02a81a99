// What the fragment shaders of all passes start with.
#include "precision.glsl"
#include "masks.glsl"

varying POSITION vec2 v_uv;
varying POSITION vec2 v_at; // In the output, from 0 to 1.
varying float v_opacity;

uniform sampler2D u_input0;
uniform sampler2D u_input1;
uniform sampler2D u_input2;
uniform POSITION mat4 u_parameters;

float luma(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}
