// Moves the skin towards its blurred colour. Parameters: 1, the scale and offset into the tiles.
#include "skin.glsl"

void main() {
    vec3 color = texture2D(u_input0, v_at).rgb;
    vec4 blurred = texture2D(u_input1, v_at * u_parameters[1].xy + u_parameters[1].zw);
    // Strands of hair and the rims of glasses stand out more than blemishes do. That is judged by a
    // ratio, so that dark skin is treated as light skin is.
    float contrast = length(color - blurred.rgb) / (luma(blurred.rgb) + 0.05);
    float is_skin = (1.0 - smoothstep(0.25, 0.65, contrast)) * blurred.a * shape().r;
    gl_FragColor = vec4(blurred.rgb, 1.0) * (0.85 * is_skin * v_opacity * coverage(v_at));
}
