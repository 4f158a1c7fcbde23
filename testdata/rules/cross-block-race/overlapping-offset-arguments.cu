// Source and destination are overlapping parts of one buffer.
__global__ void copy(const int *from, int *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    to[i] = from[i]; // want cross-block-race
}
void drop_first_page(int *queue) { copy<<<7, 256>>>(queue + 256, queue); }
