void run(const float *host, int n) {
    float *unset, *null = nullptr;
    cudaMemset(unset, 0, n * sizeof(float));                           // want memcpy-mismatch
    cudaMemcpy(null, host, n * sizeof(float), cudaMemcpyHostToDevice); // want memcpy-mismatch
    cudaMemcpy(null, host, 0, cudaMemcpyHostToDevice);
}

// A store through a table may set many pointers, but not one whose address is never taken.
void after_a_table(float ***places, float *memory, int count) {
    float *unset;
    for (int i = 0; i < count; i++)
        *places[i] = memory + 64 * i;
    cudaMemset(unset, 0, 256); // want memcpy-mismatch
}
