// What the fragment shaders of all passes start with.
#include "precision.glsl"
// They hold at mediump too, which a device without highp uses.
precision POSITION float;
precision POSITION sampler2D;
#include "masks.glsl"

varying vec2 v_uv;
varying vec2 v_at; // In the output, from 0 to 1.
varying float v_opacity;

uniform sampler2D u_input0;
uniform sampler2D u_input1;
uniform sampler2D u_input2;
uniform mat4 u_parameters;

float luma(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}
