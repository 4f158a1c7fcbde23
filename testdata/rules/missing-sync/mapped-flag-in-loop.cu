// A convergence flag in mapped memory is tested too soon.
__global__ void step(int *changed) { *changed = 0; }
int main() {
    int *changed, *on_device;
    cudaHostAlloc(&changed, sizeof(int), cudaHostAllocMapped);
    cudaHostGetDevicePointer(&on_device, changed, 0);
    do {
        step<<<1, 1>>>(on_device);
    } while (*changed); // want missing-sync
}
