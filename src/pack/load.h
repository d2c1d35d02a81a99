// Turns the files of a source into a pack.
#ifndef FSK_PACK_LOAD_H
#define FSK_PACK_LOAD_H

#include "pack/pack.h"

/// `options` has its defaults filled in. The pack takes `source`, which is closed on failure too.
fsk_result fsk_pack_load(fsk_source *source, const fsk_pack_options *options, fsk_pack **pack,
                         fsk_error *error);

#endif
