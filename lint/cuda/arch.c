#include "lint/cuda/arch.h"

#include <stddef.h>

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

int64_t arch_shared_ceiling(int arch) {
    // From the same table, in KiB.
    static const struct {
        int first_arch, size;
    } ceilings[] = {{120, 99}, {90, 227}, {88, 99}, {87, 163},
                    {86, 99},  {80, 163}, {75, 64}, {70, 96}};
    int most = 0;
    for (size_t i = 0; i < sizeof ceilings / sizeof *ceilings; i++) {
        if (arch >= ceilings[i].first_arch)
            return ceilings[i].size * INT64_C(1024);
        most = ceilings[i].size > most ? ceilings[i].size : most;
    }
    return arch ? arch_limits(arch)->shared_bytes : most * INT64_C(1024);
}
