#include <cuda_runtime.h>

__global__ void book(const int *seat_of, const float *fares, int riders, float *takings, int *standing) {
    int rider = blockIdx.x * blockDim.x + threadIdx.x;
    if (rider >= riders)
        return;
    int seat = seat_of[rider];
    float fare = fares[rider];
    if (seat == -1 && fare != 0)
        atomicAdd(standing, 1);
    else
        takings[seat] = fare; // want out-of-bounds
}

float *book_all(const int *seat_of, const float *fares, int *standing) {
    float *takings;
    cudaMalloc(&takings, 400 * sizeof(float));
    book<<<2, 256>>>(seat_of, fares, 500, takings, standing);
    return takings;
}
