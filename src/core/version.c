#include <facesticker/core.h>

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *fsk_version(void) {
    return VERSION_TEXT(FSK_VERSION_MAJOR, FSK_VERSION_MINOR, FSK_VERSION_PATCH);
}
