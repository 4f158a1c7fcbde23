// The host waits for a slot's event before it reads the slot.
__global__ void produce(int *v, int frame) { *v = frame; }
long run(cudaStream_t stream, int frames) {
    int *slots;
    cudaEvent_t ready[2];
    long total = 0;
    cudaMallocHost(&slots, 2 * sizeof(int));
    for (cudaEvent_t &event : ready)
        cudaEventCreate(&event);
    for (int frame = 0; frame < frames; frame++) {
        produce<<<1, 1, 0, stream>>>(slots + frame % 2, frame);
        cudaEventRecord(ready[frame % 2], stream);
        if (frame > 0) {
            cudaEventSynchronize(ready[(frame - 1) % 2]);
            total += slots[(frame - 1) % 2];
        }
    }
    return total;
}
