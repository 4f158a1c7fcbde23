#include <algorithm>
__global__ void one_each(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void refuses_more(float *a, int n) {
    if (n > 1 << 18) return;
    one_each<<<std::min((n + 255) / 256, 1024), 256>>>(a, n);
}
void in_chunks(float *a, int n) {
    for (int done = 0; done < n; done += 1024 * 256)
        one_each<<<std::min((n - done + 255) / 256, 1024), 256>>>(a + done, n - done);
}
void device_limit(float *a, int n, const cudaDeviceProp &device) {
    one_each<<<std::min((n + 255) / 256, device.maxGridSize[0]), 256>>>(a, n);
}

__global__ void search(const int *keys, int *found, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        if (keys[i] == 7) { *found = 1; return; }
    }
}
void run_search(const int *keys, int *found, int n) { search<<<64, 256>>>(keys, found, n); }

__global__ void one_pass(const int *kind, float *a, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        if (kind[i] < 0) return;
        a[i] = 0;
    }
}
void run_one_pass(const int *kind, float *a, int n) { one_pass<<<(n + 255) / 256, 256>>>(kind, a, n); }
