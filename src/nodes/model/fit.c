#include "nodes/model/fit.h"

// The largest side of a model, and its distance from its anchor, beyond which it draws a warning.
#define SMALLEST_M 0.002f
#define LARGEST_M 0.9f
#define FARTHEST_M 1.0f

static float usual_size_m(const fsk_model_node *model) {
    const int place = model->anchor.place;
    if (place == FSK_PLACE_LEFT_EARLOBE || place == FSK_PLACE_RIGHT_EARLOBE) {
        return 0.04f;
    }
    return place == FSK_PLACE_CROWN ? 0.22f : 0.15f;
}

// Metres on the head for one of the model's units, through the joints that it hangs from.
static float scale_of(const fsk_model_node *model, const fsk_config *config) {
    float scale = model->ratio;
    while (model->node.parent.index != FSK_NONE) {
        const int32_t joint = model->binding->attach_joint;
        model = (const fsk_model_node *)config->nodes[model->node.parent.index];
        scale *= model->ratio *
                 glm_vec3_norm(fsk_instance_matrices(model->binding->asset->at_rest)[joint].m);
    }
    return scale;
}

void fsk_fit_check(fsk_model_node *model, const fsk_config *config, fsk_problems *problems) {
    fsk_node *node = &model->node;
    const fsk_model_info *info = fsk_model_get_info(model->binding->asset->model);
    const float scale = scale_of(model, config);
    vec3 middle;
    glm_vec3_sub((float *)info->bounds_max, (float *)info->bounds_min, node->size_m);
    glm_vec3_scale(node->size_m, scale, node->size_m);
    glm_vec3_center((float *)info->bounds_min, (float *)info->bounds_max, middle);
    mat4 turn;
    const float *degrees = model->rotation_degrees;
    glm_euler_zyx((vec3){glm_rad(degrees[0]), glm_rad(degrees[1]), glm_rad(degrees[2])}, turn);
    glm_mat4_mulv3(turn, middle, 0, middle);
    glm_vec3_scale(middle, scale, middle);
    glm_vec3_muladds(model->offset, scale / model->ratio, middle);

    // A bust with `headJoint` or a character that replaces the head may well be large.
    const float largest_m = glm_vec3_max(node->size_m);
    const float limit_m = LARGEST_M * (model->head_joint || !config->occluder ? 2.5f : 1);
    if (largest_m > limit_m || (largest_m > 0 && largest_m < SMALLEST_M)) {
        fsk_problems_warn(problems,
                          "%s: %s is %.3g m across on the head, whose face is 0.14 m wide; try "
                          "\"ratio\": %.3g, or fit it with `facesticker new`",
                          node->label, model->file, largest_m,
                          model->ratio * usual_size_m(model) / largest_m);
    } else if (largest_m > 0 && glm_vec3_norm(middle) > FARTHEST_M) {
        fsk_problems_warn(problems,
                          "%s: %s lies %.3g m from its place on the head; move it with offsetX, "
                          "offsetY and offsetZ, or fit it with `facesticker new`",
                          node->label, model->file, glm_vec3_norm(middle));
    }
}
