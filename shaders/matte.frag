// Cuts the person out, premultiplied. Inputs: the picture, with the coarse mask as its alpha; the
// blurred colour of the person, with the blurred mask as its alpha; and that of the background.
#include "pass.glsl"

void main() {
    vec4 pixel = texture2D(u_input0, v_uv);
    vec4 person = texture2D(u_input1, v_uv);
    vec3 background = texture2D(u_input2, v_uv).rgb;

    // Near the mask's edge, a pixel's colour says how much of it is the person. That is trusted if
    // the two sides differ, and if the pixel is a mix of them.
    vec3 across = person.rgb - background;
    float contrast = dot(across, across);
    float share = dot(pixel.rgb - background, across) / (contrast + 0.0005);
    vec3 rest = pixel.rgb - background - across * clamp(share, -0.5, 1.5);
    float is_near_edge = smoothstep(0.02, 0.16, min(person.a, 1.0 - person.a));
    float trust = is_near_edge * contrast / (contrast + 0.01 + 2.0 * dot(rest, rest));
    float alpha = smoothstep(0.2, 0.8, mix(pixel.a, clamp(share, 0.0, 1.0), trust));

    // Taking the old background out of a mixed pixel leaves no fringe of it.
    vec3 color = mix(pixel.rgb * alpha, pixel.rgb - background * (1.0 - alpha), trust);
    gl_FragColor = vec4(clamp(color, 0.0, alpha), alpha);
}
