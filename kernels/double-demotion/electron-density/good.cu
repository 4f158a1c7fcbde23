// The electron density across a graded film, over that of its substrate. The film is a stack of
// thin slices, and each adds a small step that roughness blurs into an error function.
#include "../../check.h"

const int POINTS = 256, SLICES = 1000;
const float SUBSTRATE = 700, STEP = 2e-5f;                        // electrons per cubic nm
const float SPACING = 0.05f, THICKNESS = 0.01f, ROUGHNESS = 0.4f; // nm

__global__ void excess_density(float *profile) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float excess = 0; // small steps survive in a small sum
    for (int slice = 0; slice < SLICES; slice++) {
        float distance = (i * SPACING - slice * THICKNESS) / (ROUGHNESS * sqrtf(2));
        excess += STEP * 0.5f * (1 + erff(distance));
    }
    profile[i] = excess;
}

int main() {
    float got[POINTS], want[POINTS];
    for (int i = 0; i < POINTS; i++) {
        double density = SUBSTRATE;
        for (int slice = 0; slice < SLICES; slice++) {
            double distance = (i * SPACING - slice * THICKNESS) / (ROUGHNESS * sqrt(2.0));
            density += STEP * 0.5 * (1 + erf(distance));
        }
        want[i] = density - SUBSTRATE;
    }

    float *profile;
    CHECK(cudaMalloc(&profile, sizeof got));
    excess_density<<<POINTS / 64, 64>>>(profile);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, profile, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(profile));
    return compare(got, want, POINTS, 1e-5);
}
