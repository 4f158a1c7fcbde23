// Another file makes these with cudaStreamNonBlocking.
extern cudaStream_t queues[4];
__global__ void bump(int *v) { *v += 1; }
void run(int *v, int gpu) {
    bump<<<1, 1, 0, queues[gpu]>>>(v);
    bump<<<1, 1>>>(v); // miss wrong-stream
}
