#include "face/names.h"

const char *const fsk_face_trigger_names[FSK_FACE_TRIGGER_COUNT] = {
    "mouthOpen", "smile", "blink", "browRaise", "nod", "shake", "faceFound",
};

const char *fsk_signal_name(fsk_signal signal) {
    static const char *const names[FSK_SIGNAL_COUNT] = {
        "mouthOpen", "smile", "leftEyeClosed", "rightEyeClosed", "browsRaised", "nod", "shake"};
    return (unsigned)signal < FSK_SIGNAL_COUNT ? names[signal] : NULL;
}
