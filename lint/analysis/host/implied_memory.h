// What a function's own calls say about memory that comes from its caller.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef enum {
    CLAIM_HOST_SIDE, // of a copy that names its direction
    CLAIM_DEVICE_SIDE,
    CLAIM_FILL,
    CLAIM_HOST_ACCESS,
    CLAIM_KERNEL_ACCESS,
    CLAIM_RELEASE,
} ClaimKind;

typedef struct {
    ClaimKind kind;
    const Event *event;
    Pointer pointer;
} Claim;

// Two claims about where one buffer lives, which cannot both be right. `blamed` is the likelier
// slip.
typedef struct {
    Claim blamed, other;
} Contradiction;

// The caller frees the array.
//   cudaMemcpy(d, p, bytes, cudaMemcpyHostToDevice); k<<<1, 32>>>(p);
GArray *find_contradictions(Analysis *analysis, const HostWalk *walk);

// Other work that covers as many elements of the side's buffer as the transfer is given bytes; NULL
// if there is none.
//   cudaMemset(a, 0, n); k<<<n / 256, 256>>>(a); where `a` holds floats.
const Event *find_count_in_elements(Analysis *analysis, const HostWalk *walk, const Event *event,
                                    const Pointer *side);
