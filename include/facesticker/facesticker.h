/// All of facesticker. Each header opens with its threading rules; player.h is the one to read
/// first. A build that leaves out 3D or OpenGL has their headers, but not their functions.
#ifndef FSK_FACESTICKER_H
#define FSK_FACESTICKER_H

#include <facesticker/anim.h>
#include <facesticker/camera.h>
#include <facesticker/core.h>
#include <facesticker/draw_list.h>
#include <facesticker/expression.h>
#include <facesticker/init.h>
#include <facesticker/model.h>
#include <facesticker/pack.h>
#include <facesticker/passes.h>
#include <facesticker/photo.h>
#include <facesticker/player.h>
#include <facesticker/property.h>
#include <facesticker/renderer.h>
#include <facesticker/shapes.h>
#include <facesticker/surface.h>
#include <facesticker/tracking.h>
#include <facesticker/view.h>

#endif
