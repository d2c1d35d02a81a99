// The app's masks, one in each channel. Feature: MASKED.
#ifdef MASKED
uniform sampler2D u_masks;
// 1 in the channel of the mask, or all 0 for none.
uniform vec4 u_within;
uniform vec4 u_behind;

float coverage(POSITION vec2 at) {
    vec4 masks = texture2D(u_masks, at);
    return (1.0 - dot(1.0 - masks, u_within)) * (1.0 - dot(masks, u_behind));
}
#else
#define coverage(at) 1.0
#endif
