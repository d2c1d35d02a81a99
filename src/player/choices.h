// `choice`: which option of each group of nodes plays. The next one is drawn before it is needed,
// and the others' clocks are barred from starting.
#pragma once

#include "player/scene.h"

/// Call these before and after the scene's clocks are stepped.
void fsk_choices_draw(fsk_scene *scene, const fsk_update *update);
void fsk_choices_note_starts(fsk_scene *scene, bool reports, const fsk_update *update);
