// Paints a colour, with the light and shade of what is below it.
// The shape's red says how much; green spares what is grey, as teeth are; blue is where gloss shines;
// and alpha spares what is light, as the white of an eye is.
// Parameters: 1, two points of the tiles that have the region's own colour; 2, the colour and the
// gloss; 3.x, the brightness of a region that shows the colour as it is;
// 3.y, how far the colour follows another brightness.
#include "skin.glsl"

float redness(vec3 color) {
    return max(color.r - color.g, 0.0) / (color.r + 0.05) + 0.02;
}

void main() {
    vec3 color = texture2D(u_input0, v_at).rgb;
    vec3 own = 0.5 * (texture2D(u_input1, u_parameters[1].xy).rgb +
                      texture2D(u_input1, u_parameters[1].zw).rgb);
    vec4 paint = shape();
    float gloss = u_parameters[2].w;
    float level = luma(own) + 0.01;
    float light = (luma(color) + 0.01) / level;

    float exposure = min(pow(level / u_parameters[3].x, u_parameters[3].y), 1.1);
    float shading = light < 1.0 ? light : 1.0 + (light - 1.0) * (0.7 + 0.4 * gloss);
    float shine = 0.5 * smoothstep(1.1, 1.7, light) + 0.45 * paint.b * smoothstep(0.75, 1.25, light);
    vec3 painted = mix(min(u_parameters[2].rgb * exposure * shading, 1.0), vec3(1.0), gloss * shine * exposure);

    float is_grey = 1.0 - smoothstep(0.4, 0.75, redness(color) / redness(own));
    float spared = max(paint.g * is_grey, paint.a * smoothstep(1.1, 1.7, light));
    gl_FragColor = vec4(painted, 1.0) * (paint.r * (1.0 - spared) * v_opacity * coverage(v_at));
}
