// The functions of property.h. They check a change, and put it into its scene's requests.
#include "core/sized.h"
#include "player/player.h"

#include <string.h>

static const int64_t longest_ease_us = 3600000000;

static fsk_result read_property(const fsk_player *player, const fsk_property *property,
                                fsk_property *given, fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, property);
    FSK_TRY(FSK_SIZED_READ(fsk_property, given, property, error));
    FSK_TRY(fsk_check_slot(given->slot, false, error));
    if (given->ease_us < 0 || given->ease_us > longest_ease_us) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "ease_us is %lld, but must be from 0 to %lld",
                        (long long)given->ease_us, (long long)longest_ease_us);
    }
    return FSK_OK;
}

static fsk_result find_node(const fsk_scene *scene, const fsk_property *given,
                            const fsk_node **found, fsk_error *error) {
    int match = FSK_NONE;
    for (int index = 0; index < scene->node_count; index++) {
        const fsk_node *node = scene->pack->config.nodes[index];
        if (given->node_name ? strcmp(node->name, given->node_name) != 0 : index != given->node) {
            continue;
        }
        if (match != FSK_NONE) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                            "nodes %d and %d of slot %d are both called \"%s\"; give an index",
                            match, index, given->slot, node->name);
        }
        match = index;
    }
    if (match != FSK_NONE) {
        *found = scene->pack->config.nodes[match];
        return FSK_OK;
    }
    fsk_error_set(error, FSK_ERROR_ARGUMENT, "slot %d has no node ", given->slot);
    if (given->node_name) {
        fsk_error_append(error, "\"%.100s\"", given->node_name);
    } else {
        fsk_error_append(error, "%d", given->node);
    }
    for (int index = 0; index < scene->node_count; index++) {
        fsk_error_append(error, "%s %d \"%s\"", index ? "," : "; it has", index,
                         scene->pack->config.nodes[index]->name);
    }
    return FSK_ERROR_ARGUMENT;
}

static fsk_result find_field(const fsk_node *node, const char *key,
                             const fsk_property_field **field, fsk_error *error) {
    for (*field = node->properties; *field < node->properties + node->property_count; ++*field) {
        if (strcmp((*field)->key, key) == 0) {
            return FSK_OK;
        }
    }
    fsk_error_set(error, FSK_ERROR_ARGUMENT, "node %d \"%s\" has no property \"%.100s\"; it has ",
                  node->index, node->name, key);
    for (int index = 0, listed = 0; index < node->property_count; index++) {
        fsk_error_append_name(error, node->properties[index].key, &listed);
    }
    return FSK_ERROR_ARGUMENT;
}

// Needs the inbox's lock, which also keeps the scene alive.
static fsk_result find_target(const fsk_inbox *inbox, const fsk_property *given, fsk_scene **scene,
                              fsk_target *target, fsk_error *error) {
    *scene = inbox->pending.slots[given->slot].latest;
    if (!*scene) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "slot %d has no pack; set one first",
                        given->slot);
    }
    const fsk_node *node = NULL;
    FSK_TRY(find_node(*scene, given, &node, error));
    if (given->face_id && !(node->kind->traits & FSK_ON_FACE)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "node %d \"%s\" is on no face, so face_id must be NULL", node->index,
                        node->name);
    }
    *target = (fsk_target){.node = node->index, .faces = fsk_choose_face(given->face_id)};
    return given->key ? find_field(node, given->key, &target->field, error) : FSK_OK;
}

static fsk_result check_values(const fsk_property_field *field, const float *values, size_t count,
                               fsk_error *error) {
    const size_t needed = fsk_property_value_count(field->type);
    if (field->type == FSK_PROPERTY_PICTURE) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s takes a picture, not numbers", field->key);
    }
    if (count != needed) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s takes %zu value%s, not %zu", field->key,
                        needed, needed == 1 ? "" : "s", count);
    }
    for (const float *value = values; value < values + count; value++) {
        if (field->type == FSK_PROPERTY_FLAG && *value != 0 && *value != 1) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s is %g, but must be 0 or 1", field->key,
                            *value);
        }
        if (!(*value >= field->min && *value <= field->max)) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g",
                            field->key, *value, field->min, field->max);
        }
    }
    return FSK_OK;
}

static fsk_result set_values(fsk_inbox *inbox, const fsk_property *given, const float *values,
                             size_t count, fsk_error *error) {
    fsk_scene *scene = NULL;
    fsk_target target;
    FSK_TRY(find_target(inbox, given, &scene, &target, error));
    FSK_TRY(check_values(target.field, values, count, error));
    fsk_followed in_view;
    fsk_face_tracker_followed(&inbox->face_tracker, &in_view);
    if (!fsk_overrides_set(&scene->asked.overrides, &target, values, (uint32_t)given->ease_us,
                           &in_view)) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "a slot can have %d values set; clear some",
                        FSK_MAX_OVERRIDES);
    }
    return FSK_OK;
}

fsk_result fsk_player_set_property(fsk_player *player, const fsk_property *property,
                                   const float *values, size_t count, fsk_error *error) {
    fsk_property given;
    FSK_TRY(read_property(player, property, &given, error));
    FSK_REQUIRE(error, given.key);
    FSK_REQUIRE(error, values);
    fsk_mutex_lock(&player->inbox->lock);
    const fsk_result result = set_values(player->inbox, &given, values, count, error);
    fsk_mutex_unlock(&player->inbox->lock);
    return result;
}

fsk_result fsk_player_clear_property(fsk_player *player, const fsk_property *property,
                                     fsk_error *error) {
    fsk_property given;
    FSK_TRY(read_property(player, property, &given, error));
    fsk_scene *scene = NULL;
    fsk_target target;
    fsk_picture_set removed = {0};
    fsk_mutex_lock(&player->inbox->lock);
    const fsk_result result = find_target(player->inbox, &given, &scene, &target, error);
    if (result == FSK_OK) {
        fsk_overrides_clear(&scene->asked.overrides, &target, (uint32_t)given.ease_us);
        fsk_picture_set_remove(&scene->asked.pictures, &target, &removed);
        scene->asked.changes_pictures |= removed.count > 0;
    }
    fsk_mutex_unlock(&player->inbox->lock);
    fsk_picture_set_empty(&removed);
    return result;
}

// Takes a reference to the pack, so that the target stays valid without the lock.
static fsk_result plan_picture(fsk_inbox *inbox, const fsk_property *given, fsk_pack **pack,
                               fsk_target *target, fsk_error *error) {
    fsk_scene *scene = NULL;
    FSK_TRY(find_target(inbox, given, &scene, target, error));
    if (target->field->type != FSK_PROPERTY_PICTURE) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s takes numbers, not a picture", given->key);
    }
    *pack = fsk_pack_retain(scene->pack);
    return FSK_OK;
}

// If another pack was set meanwhile, the picture has ended with the one that it was for.
static fsk_result put_picture(fsk_inbox *inbox, int slot, const fsk_pack *pack,
                              const fsk_target *target, fsk_app_picture *picture,
                              fsk_error *error) {
    fsk_picture_set removed = {0};
    fsk_followed in_view;
    fsk_mutex_lock(&inbox->lock);
    fsk_face_tracker_followed(&inbox->face_tracker, &in_view);
    fsk_scene *scene = inbox->pending.slots[slot].latest;
    const bool is_current = scene && scene->pack == pack;
    const bool fits = !is_current || fsk_picture_set_put(&scene->asked.pictures, target, picture,
                                                         &in_view, &removed);
    if (is_current) {
        scene->asked.changes_pictures |= fits;
    }
    fsk_mutex_unlock(&inbox->lock);
    fsk_picture_set_empty(&removed);
    fsk_app_picture_release(is_current ? NULL : picture);
    return fits ? FSK_OK
                : FSK_FAIL(error, FSK_ERROR_LIMIT, "a slot can have %d pictures set; clear some",
                           FSK_MAX_APP_PICTURES);
}

fsk_result fsk_player_set_picture(fsk_player *player, const fsk_property *property,
                                  const fsk_bitmap *bitmap, fsk_error *error) {
    fsk_property given;
    FSK_TRY(read_property(player, property, &given, error));
    FSK_REQUIRE(error, given.key);
    FSK_REQUIRE(error, bitmap);
    fsk_pack *pack = NULL;
    fsk_target target;
    fsk_mutex_lock(&player->inbox->lock);
    fsk_result result = plan_picture(player->inbox, &given, &pack, &target, error);
    fsk_mutex_unlock(&player->inbox->lock);
    FSK_TRY(result);

    const fsk_app_picture_format format = {target.field->use,
                                           pack->config.nodes[target.node]->frame_aspect,
                                           pack->frames.limits.texture_side_px};
    fsk_app_picture *picture = NULL;
    result =
        fsk_app_picture_create(bitmap, format, player->worker, &player->allocator, &picture, error);
    if (result == FSK_OK) {
        result = put_picture(player->inbox, given.slot, pack, &target, picture, error);
    }
    fsk_pack_release(pack);
    return result;
}
