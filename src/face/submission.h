// The checks on what a host submits.
#pragma once

#include <facesticker/tracking.h>

/// Checks the host's struct and its faces. The copy has its strides and crop filled in, and its
/// rotation between 0 and 270.
fsk_result fsk_submission_read(const fsk_tracking *given, fsk_tracking *tracking, fsk_error *error);

/// The size of the whole upright camera picture, in whole pixels on the tracker's scale. It is zero
/// if such a copy gives no size.
void fsk_submission_picture_size(const fsk_tracking *tracking, float size_px[2]);

/// One face of such a copy.
fsk_face fsk_submission_face(const fsk_tracking *tracking, uint32_t index);
