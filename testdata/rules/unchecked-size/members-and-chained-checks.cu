// flags: --enable=unchecked-size
#include <assert.h>

struct Settings {
    int atoms, steps, interval;
};
const Settings &settings();

float *history() {
    const Settings &run = settings();
    int count = run.atoms * run.steps / run.interval;
    float *samples;
    cudaMalloc(&samples, sizeof(float) * count); // want unchecked-size
    return samples;
}

__global__ void touch() {}

// The check of the product limits each factor, since the other is not zero.
void forEachView(unsigned batches, unsigned views) {
    assert(batches * views <= 65535);
    if (batches > 0)
        touch<<<dim3(1, views), 32>>>();
}
