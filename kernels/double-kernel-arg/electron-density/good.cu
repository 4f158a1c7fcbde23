// The electron density across a stack of layers. Each interface adds a step that its roughness
// blurs into an error function.
#include "../../check.h"

const int POINTS = 256, INTERFACES = 3;
const float SPACING = 0.05f; // nm

struct Interface {
    float depth;
    float step;
    float roughness;
};

__global__ void density(const Interface *interfaces, float *profile) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < INTERFACES; k++) {
        float roughness = interfaces[k].roughness;
        float distance = (i * SPACING - interfaces[k].depth) / (roughness * sqrtf(2));
        sum += interfaces[k].step * 0.5f * (1 + erff(distance));
    }
    profile[i] = sum;
}

int main() {
    const Interface stack[INTERFACES] = {{2, 320, 0.3}, {6, 150, 0.45}, {9, -136, 0.35}};
    float got[POINTS], want[POINTS] = {};
    for (int i = 0; i < POINTS; i++)
        for (int k = 0; k < INTERFACES; k++) {
            double distance = (i * SPACING - stack[k].depth) / (stack[k].roughness * sqrt(2.0));
            want[i] += stack[k].step * 0.5 * (1 + erf(distance));
        }

    Interface *interfaces;
    float *profile;
    CHECK(cudaMalloc(&interfaces, sizeof stack));
    CHECK(cudaMalloc(&profile, sizeof got));
    CHECK(cudaMemcpy(interfaces, stack, sizeof stack, cudaMemcpyHostToDevice));
    density<<<POINTS / 64, 64>>>(interfaces, profile);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, profile, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(interfaces));
    CHECK(cudaFree(profile));
    return compare(got, want, POINTS, 0.01);
}
