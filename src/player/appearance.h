// Works out how a scene's nodes appear on each face, from their clocks and properties.
#pragma once

#include "player/scene.h"

/// Gives the node's appearances their `settings`. Its clocks have been stepped.
void fsk_update_settings(const fsk_scene *scene, fsk_playing_node *node,
                         const fsk_face_table *faces);

/// Then, for all nodes: gets their frames from the stream, and fills in the rest.
void fsk_update_appearances(fsk_scene *scene, const fsk_update *update);

fsk_node_status fsk_scene_status(const fsk_scene *scene, int node, const fsk_face_table *faces);
