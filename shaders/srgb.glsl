// Fitted to sRGB's curve within 0.7 of 255 levels, and several times as fast as with `pow`.
mediump vec3 linear_from_srgb(mediump vec3 c) {
    return c * (0.05955 + c * (0.36122 + c * (0.9008 - c * 0.32157)));
}

mediump vec3 srgb_from_linear(mediump vec3 c) {
    mediump vec3 root = sqrt(c);
    return max(root * (1.34763 + 0.1964 * c) - 0.51288 * c - 0.03115, min(12.92 * c, 0.04));
}
