// What each GPU architecture allows. An architecture is its number: 75 means sm_75.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    WARP_SIZE = 32,
    // What cudaMallocPitch rounds rows up to on current GPUs.
    PITCH_ALIGNMENT = 512,
    // Blocks in a cluster: on any GPU, and on those that allow more when asked.
    PORTABLE_CLUSTER = 8,
    LARGEST_CLUSTER = 16,
};

// A witness may not need more memory than this.
#define LARGEST_GPU_BYTES (INT64_C(192) << 30)

// The values of cudaFuncAttribute that lift a limit.
typedef enum { ATTRIBUTE_SHARED_BYTES = 8, ATTRIBUTE_LARGE_CLUSTERS = 14 } KernelAttribute;
// The value of cudaLaunchAttributeClusterDimension.
enum {
    LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
    LAUNCH_ATTRIBUTE_CLUSTER = 4,
    LAUNCH_ATTRIBUTE_DEPENDENT = 6,
};

typedef struct {
    int first_arch;
    int64_t threads;
    int64_t block[3], grid[3];
    int64_t shared_bytes; // for a block, without opting in to more
} ArchLimits;

const ArchLimits *arch_limits(int arch);
// The most shared memory that a block can opt in to; for 0, on any architecture.
int64_t arch_shared_ceiling(int arch);

static inline bool arch_has_doubles(int arch) {
    return arch >= 13;
}

static inline bool arch_runs_warps_in_lockstep(int arch) {
    return arch < 70;
}
