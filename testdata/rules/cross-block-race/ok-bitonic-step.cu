// Only the lower of two partners touches the pair.
__global__ void exchange(int *v, unsigned distance) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, partner = i ^ distance;
    if (partner > i && v[i] > v[partner]) {
        int kept = v[i];
        v[i] = v[partner];
        v[partner] = kept;
    }
}
void run(int *v) {
    for (unsigned distance = 512; distance > 0; distance >>= 1)
        exchange<<<8, 128>>>(v, distance);
}
