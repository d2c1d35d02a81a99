// Only depth is written; the colour mask is off.
void main() {
    gl_FragColor = vec4(0.0);
}
