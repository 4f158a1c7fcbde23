#include "lint/cuda/arch.h"

// From the table of compute capabilities in the CUDA C Programming Guide, newest first.
static const ArchLimits limits[] = {
    {30, 1024, {1024, 1024, 64}, {INT32_MAX, 65535, 65535}, 49152},
    {20, 1024, {1024, 1024, 64}, {65535, 65535, 65535}, 49152},
    {0, 512, {512, 512, 64}, {65535, 65535, 1}, 16384},
};

const ArchLimits *arch_limits(int arch) {
    const ArchLimits *found = limits;
    while (found->first_arch > arch && found->first_arch > 0)
        found++;
    return found;
}
