#define CHECK(call) { if (call) __trap(); } while (false)

__global__ void split(unsigned *keys, int shift) {
    CHECK(shift > 30);
    {
        keys[threadIdx.x] = keys[threadIdx.x] >> shift + 1 & 1;
    }
}
