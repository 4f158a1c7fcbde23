__global__ void next_key(uint2 *keys, unsigned long long seed) {
    uint2 key = reinterpret_cast<uint2 &>(seed);
    key.x += 1;
    key.y += 2;
    keys[threadIdx.x] = key;
}
