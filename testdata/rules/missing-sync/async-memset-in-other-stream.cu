// The counter is cleared in one stream and used in another.
__global__ void count(int *total) { atomicAdd(total, 1); }
struct Stream {
    cudaStream_t handle;
    Stream() { cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking); }
    operator cudaStream_t() const { return handle; }
};
int main() {
    Stream setup, work;
    int *total;
    cudaMalloc(&total, sizeof(int));
    cudaMemsetAsync(total, 0, sizeof(int), setup);
    count<<<4, 64, 0, work>>>(total); // want missing-sync
}
