// Predicts which frames a streamed node will show next.
#include "frames/stream_state.h"

#include <math.h>

static bool is_requested(const fsk_frame_cache *cache, int frame) {
    for (int i = 0; i < cache->decode_request_count; i++) {
        if (cache->decode_requests[i].frame == frame) {
            return true;
        }
    }
    return false;
}

// The frame that a playhead will ask for after this many frame changes. A sequence that plays
// once wraps too, since its start is what it needs next.
static int predict_frame(const fsk_stream *stream, const fsk_frame_cache *cache, int playhead,
                         int changes) {
    if (cache->due_count == 0) {
        const bool resumes = stream->set->uses[cache->node].resumes;
        return ((resumes ? (int)cache->position : 0) + changes) % cache->sequence->count;
    }
    const float ahead = cache->fractions[playhead] + (float)changes * fmaxf(cache->step, 1);
    return (cache->due[playhead] + (int)ahead) % cache->sequence->count;
}

void fsk_stream_plan_decoding(fsk_stream *stream, fsk_frame_cache *cache) {
    const int playheads = cache->due_count > 0 ? cache->due_count : 1;
    const int free_count = cache->quota - cache->shown_count;
    // When frames change this often, a late frame is over before it is decoded. Decoding the next
    // frame first lets the worker get ahead again.
    const bool skips = cache->due_count > 0 && cache->step > 0.4f && free_count >= 2 * playheads;
    cache->decode_request_count = 0;
    for (int urgency = 0; urgency < FSK_MAX_DECODE_REQUESTS; urgency++) {
        for (int playhead = 0; playhead < playheads; playhead++) {
            if (cache->decode_request_count >= free_count ||
                cache->decode_request_count == FSK_MAX_DECODE_REQUESTS) {
                return;
            }
            const int frame = predict_frame(stream, cache, playhead,
                                            skips && urgency < 2 ? 1 - urgency : urgency);
            fsk_stream_retry_if_due(stream, cache, frame);
            fsk_cache_entry *entry = fsk_stream_entry(stream, cache, frame);
            if (frame == 0 || cache->entry_of[frame] == FSK_FRAME_BROKEN ||
                (entry && entry->shown) || is_requested(cache, frame)) {
                continue;
            }
            // A node that is not playing can wait for those that are.
            const int waiting = cache->due_count > 0 ? 0 : 1;
            cache->decode_requests[cache->decode_request_count++] =
                (fsk_decode_request){frame, urgency + waiting};
            if (entry) {
                entry->wanted = true;
            }
        }
    }
}
