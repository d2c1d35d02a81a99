// An instance's clocks: which clip, reactions and expression are on.
#include "nodes/model/instance.h"

#include "nodes/model/model_set.h"

static bool is_once(const fsk_bound_reaction *reaction) {
    return reaction->config->rule.mode == FSK_TRIGGER_MODE_ONCE;
}

// The character's own emotion, unless the app has asked for another.
static fsk_emotion_override emotion_of(const fsk_model_instance *instance,
                                       const fsk_emotion_override *asked) {
    return (fsk_emotion_override){
        .has_emotion = true,
        .personality = asked->has_personality ? asked->personality : instance->binding->personality,
        .emotion = asked->has_emotion ? asked->emotion : instance->binding->emotion,
        .intensity = asked->has_emotion ? asked->intensity : instance->model->intensity,
    };
}

static int64_t begin_once(fsk_model_instance *instance, const fsk_bound_reaction *reaction,
                          const fsk_instance_input *input) {
    int64_t length_us = 0;
    if (reaction->config->emotion && instance->binding->links) {
        fsk_expression expression;
        fsk_expression_get(instance->model->set->templates,
                           emotion_of(instance, input->emotion).personality, reaction->emotion,
                           instance->model->intensity, &expression);
        length_us = fsk_expression_show_once(&instance->state.expression, &expression,
                                             instance->state.age_us);
    }
    return reaction->clip ? (int64_t)fsk_clip_length_us(reaction->clip, instance->model)
                          : length_us;
}

static void update_reactions(fsk_model_instance *instance, const fsk_instance_input *input) {
    const int64_t now_us = instance->state.age_us;
    for (int index = 0; index < instance->model->reaction_count; index++) {
        const fsk_bound_reaction *reaction = &instance->binding->reactions[index];
        const fsk_trigger_rule *rule = &reaction->config->rule;
        struct fsk_reaction_state *state = &instance->state.reactions[index];
        const bool has_run_out = is_once(reaction) && now_us - state->began_us >= state->length_us;
        const bool was_on = state->on && !has_run_out;
        if (!is_once(reaction)) {
            state->on = fsk_trigger_rule_is_on(rule, input->triggers, was_on);
        } else if (!was_on) {
            state->on = fsk_trigger_rule_began(rule, input->triggers);
            state->length_us = state->on ? begin_once(instance, reaction, input) : 0;
        }
        state->began_us = was_on ? state->began_us : now_us;
    }
}

static bool has_clip(const fsk_bound_reaction *reaction) {
    return reaction->clip != NULL;
}

static bool has_lasting_emotion(const fsk_bound_reaction *reaction) {
    return reaction->config->emotion && !is_once(reaction);
}

static const fsk_bound_reaction *latest_reaction(const fsk_model_instance *instance,
                                                 bool (*counts)(const fsk_bound_reaction *)) {
    const fsk_bound_reaction *latest = NULL;
    int64_t latest_us = 0;
    for (int index = 0; index < instance->model->reaction_count; index++) {
        const struct fsk_reaction_state *state = &instance->state.reactions[index];
        if (state->on && state->began_us >= latest_us &&
            counts(&instance->binding->reactions[index])) {
            latest = &instance->binding->reactions[index];
            latest_us = state->began_us;
        }
    }
    return latest;
}

// `fade` is the reaction whose fade is used; NULL switches at once.
static void play(fsk_model_instance *instance, const fsk_bound_reaction *reaction,
                 const fsk_bound_reaction *fade) {
    const fsk_play_options options =
        FSK_INIT(fsk_play_options, .speed = instance->model->speed,
                 .fade_s = fade ? (float)fade->config->fade_us * 1e-6f : 0.0f,
                 .loop = reaction ? !is_once(reaction) : fsk_node_repeats(&instance->model->node));
    fsk_animator_play(instance->animator, reaction ? reaction->clip : instance->binding->clip,
                      &options, NULL);
    instance->state.clip_reaction = reaction;
    instance->state.clip_began_us = instance->state.age_us;
}

// Whether the reaction has ended and begun again since its clip was started.
static bool is_repeated(const fsk_model_instance *instance, const fsk_bound_reaction *reaction) {
    return reaction && instance->state.reactions[reaction - instance->binding->reactions].began_us >
                           instance->state.clip_began_us;
}

static void update_expression(fsk_model_instance *instance, const fsk_instance_input *input) {
    if (!instance->binding->links) {
        return;
    }
    fsk_instance_state *state = &instance->state;
    fsk_emotion_override wanted = emotion_of(instance, input->emotion);
    const fsk_bound_reaction *reaction = latest_reaction(instance, has_lasting_emotion);
    if (reaction) {
        wanted.emotion = reaction->emotion;
        wanted.intensity = instance->model->intensity;
    }
    if (!state->emotion.has_emotion || wanted.personality != state->emotion.personality ||
        wanted.emotion != state->emotion.emotion || wanted.intensity != state->emotion.intensity) {
        fsk_expression expression;
        fsk_expression_get(instance->model->set->templates, wanted.personality, wanted.emotion,
                           wanted.intensity, &expression);
        // A character that has just appeared shows its expression at once.
        expression.onset_us = state->emotion.has_emotion ? expression.onset_us : 0;
        fsk_expression_move(&state->expression, &expression, state->age_us);
        state->emotion = wanted;
    }
}

static uint32_t find_passed_markers(const fsk_model_instance *instance) {
    fsk_clip_step step = FSK_INIT(fsk_clip_step);
    fsk_animator_get_last_step(instance->animator, &step);
    uint32_t passed = 0;
    for (int i = 0; i < instance->model->node.marker_count && step.clip; i++) {
        const struct fsk_bound_marker *marker = &instance->binding->markers[i];
        passed |=
            marker->clip == step.clip && fsk_clip_step_passes(&step, marker->time_s) ? 1U << i : 0;
    }
    return passed;
}

void fsk_model_instance_update(fsk_model_instance *instance, const fsk_instance_input *input) {
    fsk_instance_state *state = &instance->state;
    if (input->restarts) {
        *state = (fsk_instance_state){0};
        play(instance, NULL, NULL);
        update_expression(instance, input);
    }
    state->age_us += input->step_us;
    fsk_animator_advance(instance->animator, (double)input->step_us * 1e-6);
    instance->passed_markers = find_passed_markers(instance);

    update_reactions(instance, input);
    const fsk_bound_reaction *reaction = latest_reaction(instance, has_clip);
    if (reaction != state->clip_reaction || is_repeated(instance, reaction)) {
        play(instance, reaction, reaction ? reaction : state->clip_reaction);
    }
    update_expression(instance, input);
}
