__device__ void pass_down(char4 &letters) {
    const int word = __shfl_down_sync(0xffffffff, *(int *)&letters, 1);
    letters = *(char4 *)&word;
}

__global__ void score(const char4 *query, const int *table, int *out, int steps) {
    char4 letters = make_char4(1, 2, 3, 4);
    int sum = 0;
    pass_down(letters);
    for (int i = 0; i < steps; i++) {
        sum += table[letters.x];
        pass_down(letters);
        if (i % 8 == 0)
            letters = query[i + threadIdx.x];
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
