// cJSON and printf take their decimal separator from the host's locale. Between these two calls,
// the calling thread uses the "C" locale. Other threads are not affected.
#pragma once

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/// Returns the locale to restore. Do not call the host's callbacks until it is restored.
static inline locale_t fsk_c_locale_enter(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static inline void fsk_c_locale_leave(locale_t previous_locale) {
    if (previous_locale) {
        freelocale(uselocale(previous_locale));
    }
}
