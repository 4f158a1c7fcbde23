// What each GPU architecture allows. An architecture is its number: 75 means sm_75.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    WARP_SIZE = 32,
    // What cudaMallocPitch rounds rows up to on current GPUs.
    PITCH_ALIGNMENT = 512,
};

typedef struct {
    int first_arch;
    int64_t threads;
    int64_t block[3], grid[3];
    int64_t shared_bytes; // for a block, without opting in to more
} ArchLimits;

const ArchLimits *arch_limits(int arch);

static inline bool arch_has_doubles(int arch) {
    return arch >= 13;
}

static inline bool arch_runs_warps_in_lockstep(int arch) {
    return arch < 70;
}
