// The variance of each barometer's readings, which wobble by a few pascals round 101,325.
#include "../../check.h"

const int SENSORS = 64, READINGS = 100;

__global__ void variances(const float *readings, float *variance) {
    const float *series = readings + threadIdx.x * READINGS;
    double sum = 0, squares = 0; // floats on sm_12, and the squares need 13 digits
    for (int k = 0; k < READINGS; k++) {
        double x = series[k];
        sum += x;
        squares += x * x;
    }
    variance[threadIdx.x] = (squares - sum * sum / READINGS) / READINGS;
}

int main() {
    float pascals[SENSORS * READINGS], got[SENSORS], want[SENSORS];
    for (int i = 0; i < SENSORS * READINGS; i++)
        pascals[i] = 101325 + i * 7 % 11;
    for (int s = 0; s < SENSORS; s++) {
        double sum = 0, deviations = 0;
        for (int k = 0; k < READINGS; k++)
            sum += pascals[s * READINGS + k];
        for (int k = 0; k < READINGS; k++) {
            double deviation = pascals[s * READINGS + k] - sum / READINGS;
            deviations += deviation * deviation;
        }
        want[s] = deviations / READINGS;
    }

    float *readings, *variance;
    CHECK(cudaMalloc(&readings, sizeof pascals));
    CHECK(cudaMalloc(&variance, sizeof got));
    CHECK(cudaMemcpy(readings, pascals, sizeof pascals, cudaMemcpyHostToDevice));
    variances<<<1, SENSORS>>>(readings, variance);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, variance, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(readings));
    CHECK(cudaFree(variance));
    return compare(got, want, SENSORS, 1e-3);
}
