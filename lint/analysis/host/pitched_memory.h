// The ways in which an access or a copy can misuse pitched memory.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef enum {
    PITCH_RIGHT,
    PITCH_IGNORED,      // rows are taken to follow one another
    PITCH_FOREIGN,      // the pitch of another allocation
    PITCH_AS_ELEMENTS,  // multiplied by the size of an element
    PITCH_DIVIDED,      // divided, and not multiplied back
    PITCH_ROW_TOO_LONG, // reaches past the allocated row
    PITCH_ON_PLAIN,     // applied to memory that has none
    PITCH_BELOW_WIDTH,  // a copy's pitch is less than its width
    PITCH_WIDTH_IN_ELEMENTS,
} PitchFault;

// The witness is at the pitch that current GPUs choose, which is put in `*pitch`.
//   cudaMallocPitch(&a, &pitch, w * 4, h); ... a[y * w + x]
PitchFault access_pitch_fault(Analysis *analysis, const KernelRun *run, const Access *access,
                              Witness *witness, int64_t *pitch);
// Of the destination of a copy or a fill, or of its source.
//   cudaMallocPitch(&a, &pitch, w * 4, h); cudaMemcpy(a, host, w * h * 4, kind);
PitchFault transfer_pitch_fault(Analysis *analysis, const Event *event, bool is_destination);
