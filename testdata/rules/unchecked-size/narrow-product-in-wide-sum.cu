// flags: --enable=hardening
#include <stdint.h>

struct Survey {
    float *samples;
    int64_t per_site;
    int sites, traces, depth, share;
};

__global__ void amplify(Survey s, float gain) {
    int64_t first = (int64_t)blockIdx.x * s.share;
    int end = first + s.share < s.traces ? first + s.share : s.traces;
    for (int trace = first; trace < end; trace++) {
        int64_t at = blockIdx.y * s.per_site + trace * s.depth + threadIdx.x;
        if (threadIdx.x < s.depth)
            s.samples[at] *= gain;
    }
}

void amplify_all(const Survey &s, float gain) {
    if (s.sites < 1 || s.sites > 64 || s.traces < 1 || s.share < 1 || s.depth < 1 || s.depth > 512)
        return;
    amplify<<<dim3((s.traces - 1) / s.share + 1, s.sites), 512>>>(s, gain); // want unchecked-size
}
