// The pass's mask, in every channel.
#include "pass.glsl"

void main() {
    gl_FragColor = vec4(coverage(v_at));
}
