// The keys are distinct, so one thread at most finds the wanted one.
__global__ void find(const int *keys, int wanted, int *place) {
    if (keys[threadIdx.x] == wanted)
        *place = threadIdx.x;
}
void run(const int *keys, int wanted, int *place) { find<<<1, 64>>>(keys, wanted, place); }
