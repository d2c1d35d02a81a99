// mediump has only ten bits, too few to address the texels of a large texture.
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define POSITION highp
#else
#define POSITION mediump
#endif
