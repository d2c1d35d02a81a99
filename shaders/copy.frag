// The input as it is, also on a bent grid. Outside the pass's mask, the picture stays where it is.
#include "pass.glsl"

void main() {
    gl_FragColor = texture2D(u_input0, mix(v_at, v_uv, coverage(v_at)));
}
