/// Expressions for characters: a personality and an emotion choose a template, which is weights on
/// ARKit's 52 shapes and their timing (docs/expressions.md). The module needs no pack and no
/// OpenGL.
///
///     fsk_expression_get ─► fsk_expression_move ─► fsk_expression_sample ─► fsk_shape_links_apply
///
/// Threads: templates are immutable and may be shared; the other structs are plain data that the
/// caller owns. Only fsk_templates_create allocates.
#ifndef FSK_EXPRESSION_H
#define FSK_EXPRESSION_H

#include <facesticker/shapes.h>
#include <facesticker/tracking.h>

typedef enum fsk_personality {
    FSK_PERSONALITY_HELPER = 0,    ///< Gentle and warm; the default.
    FSK_PERSONALITY_REFORMER,      ///< Serious, with little display.
    FSK_PERSONALITY_ACHIEVER,      ///< Alert and quick.
    FSK_PERSONALITY_INDIVIDUALIST, ///< Slow, graceful and wistful.
    FSK_PERSONALITY_INVESTIGATOR,  ///< Calm; nothing is exaggerated.
    FSK_PERSONALITY_LOYALIST,      ///< Uneasy, with eyes that wander.
    FSK_PERSONALITY_ENTHUSIAST,    ///< The most expressive.
    FSK_PERSONALITY_CHALLENGER,    ///< Direct and commanding.
    FSK_PERSONALITY_PEACEMAKER,    ///< Soft and steady.
    FSK_PERSONALITY_COUNT,
} fsk_personality;

typedef enum fsk_emotion {
    FSK_EMOTION_NEUTRAL = 0, ///< Every weight is zero.

    FSK_EMOTION_HAPPINESS, ///< These six have a template for each personality.
    FSK_EMOTION_SADNESS,
    FSK_EMOTION_FEAR,
    FSK_EMOTION_SURPRISE,
    FSK_EMOTION_ANGER,
    FSK_EMOTION_JEALOUSY,

    FSK_EMOTION_ANXIETY, ///< These are mixes of the six.
    FSK_EMOTION_TENSION,
    FSK_EMOTION_MELANCHOLY,
    FSK_EMOTION_DELIGHTED_SURPRISE,
    FSK_EMOTION_COUNT,
} fsk_emotion;

/// As packs spell them: "helper", "delightedSurprise". NULL past the last.
FSK_API const char *fsk_personality_name(fsk_personality personality);
FSK_API const char *fsk_emotion_name(fsk_emotion emotion);

/// Case, spaces and punctuation do not matter. For an unknown name, the message lists the valid
/// ones.
FSK_API fsk_result fsk_personality_find(const char *name, fsk_personality *personality,
                                        fsk_error *error);
FSK_API fsk_result fsk_emotion_find(const char *name, fsk_emotion *emotion, fsk_error *error);

typedef struct fsk_templates fsk_templates;

typedef struct fsk_templates_options {
    uint32_t struct_size;
    fsk_allocator allocator;
    /// Optional JSON, at most 1 MiB, that replaces parts of the built-in templates.
    const char *overrides;
    size_t overrides_size_bytes;
    const char *overrides_file_name; ///< For messages.
} fsk_templates_options;

/// Makes the 54 templates, which take 13 KB. `options` may be NULL.
FSK_API fsk_result fsk_templates_create(const fsk_templates_options *options,
                                        fsk_templates **templates, fsk_error *error);

/// Accepts NULL.
FSK_API void fsk_templates_destroy(fsk_templates *templates);

/// Shape weights and their timing. All zero is a neutral face that is reached at once.
typedef struct fsk_expression {
    float weights[FSK_SHAPE_COUNT]; ///< By fsk_blend_shape, from 0 to 1.
    int64_t onset_us;               ///< The time that it takes to appear.
    int64_t hold_us;                ///< How long it stays when it is shown once.
    int64_t release_us;             ///< The time that it takes to fade.
} fsk_expression;

/// `intensity` scales the weights, which stop at 1; 1 gives the template as it is written.
/// A personality or emotion out of range gives all zeros.
FSK_API void fsk_expression_get(const fsk_templates *templates, fsk_personality personality,
                                fsk_emotion emotion, float intensity, fsk_expression *expression);

/// The parts of a face that move independently.
typedef enum fsk_region {
    FSK_REGION_BROWS = 0, ///< Forehead and brows.
    FSK_REGION_EYES,      ///< Eyes, lids and nose.
    FSK_REGION_MOUTH,     ///< Cheeks, mouth and chin.
    FSK_REGION_COUNT,
} fsk_region;

/// Replaces one region of `expression` with that of `source` times `weight`. With `source` the
/// expression itself, this weights the region; with another, it copies the region.
FSK_API void fsk_expression_set_region(fsk_expression *expression, fsk_region region,
                                       const fsk_expression *source, float weight);

/// Makes a compound expression: the sum of `count` parts times their `shares`, with their mean
/// timing. `mix` may be one of the parts.
FSK_API void fsk_expression_mix(const fsk_expression *parts, const float *shares, size_t count,
                                fsk_expression *mix);

/// The state of an animated expression. All zero is a neutral face at rest. You may copy it, but
/// change it only with the functions below. Weights and their speeds stay continuous when it is
/// given a new expression.
typedef struct fsk_expression_state {
    float from[FSK_SHAPE_COUNT], from_speed[FSK_SHAPE_COUNT];
    float peak[FSK_SHAPE_COUNT], rest[FSK_SHAPE_COUNT];
    int64_t start_us, rise_us, hold_us, fall_us, rest_release_us;
} fsk_expression_state;

/// From `time_us`, moves to `expression` and stays there. That takes its onset or, if it is
/// neutral, the release of what was showing.
FSK_API void fsk_expression_move(fsk_expression_state *state, const fsk_expression *expression,
                                 int64_t time_us);

/// From `time_us`, shows `expression` through its onset, hold and release, and so returns to the
/// expression last moved to. Returns how long all that lasts, in microseconds.
FSK_API int64_t fsk_expression_show_once(fsk_expression_state *state,
                                         const fsk_expression *expression, int64_t time_us);

/// The weights at `time_us`. A time before the last move or show_once call gives the weights at the
/// time of that call.
FSK_API void fsk_expression_sample(const fsk_expression_state *state, int64_t time_us,
                                   float weights[FSK_SHAPE_COUNT]);

/// The weights that make a character mirror a face, from the face's signals (by fsk_signal).
FSK_API void fsk_shapes_from_signals(const float signals[FSK_SIGNAL_CAPACITY],
                                     float weights[FSK_SHAPE_COUNT]);

/// A set of shapes: bit n stands for the fsk_blend_shape n.
typedef uint64_t fsk_shape_set;

/// Finds the shapes that drive each of a model's `count` morph targets, and writes them to `links`.
/// Names match in their common spellings: "mouthSmileLeft", "mouthSmile_L", "Mouth Smile.L",
/// "blendShape1.mouthSmileLeft", or "mouthSmile" for both sides.
///
/// `aliases` is NULL, or has for each fsk_blend_shape NULL or the exact name of the target that it
/// drives instead; the call fails if there is no such target. `lacking`, unless NULL, gets the
/// shapes that drive nothing.
FSK_API fsk_result fsk_shape_links_find(const char *const *target_names, size_t count,
                                        const char *const *aliases, fsk_shape_set *links,
                                        fsk_shape_set *lacking, fsk_error *error);

/// Raises each target's weight to that of the strongest shape linked to it, so that what a clip has
/// set, such as a blink, still shows. Start from the clip's or the rest pose's weights each frame.
FSK_API void fsk_shape_links_apply(const fsk_shape_set *links, size_t count,
                                   const float weights[FSK_SHAPE_COUNT], float *target_weights);

#endif
