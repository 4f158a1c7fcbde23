__global__ void bump(float *a) { a[threadIdx.x] += 1; }

struct Shard {
    int device, used;
    float *bins;
    void take();
};
void Shard::take() {
    if (used > 100) {
        cudaMemset(bins, 0, 128); // want wrong-device
    } else {
        cudaSetDevice(device);
        bump<<<1, 32>>>(bins);
    }
}

void allocates_first(int device, float **a) {
    cudaMalloc(a, 128);
    cudaSetDevice(device);
    cudaMemset(*a, 0, 128);
    bump<<<1, 32>>>(*a); // want wrong-device
}

void stays_if_told(int device, float *a) {
    if (device < 0) {
        bump<<<1, 32>>>(a);
    } else {
        cudaSetDevice(device);
        bump<<<1, 32>>>(a);
    }
}

void reaches_a_peer(int device, int peer, float *a) {
    bump<<<1, 32>>>(a);
    cudaDeviceSynchronize();
    cudaSetDevice(device);
    cudaDeviceEnablePeerAccess(peer, 0);
    bump<<<1, 32>>>(a);
}
