struct Ledgers {
    const float *debit[16];
    float *balance[16];
    int entries[16];
};

__global__ void settle(Ledgers books) {
    const float *debit = books.debit[blockIdx.x];
    float *balance = books.balance[blockIdx.x];
    int entries = books.entries[blockIdx.x];
    for (int pass = 0; pass < entries; pass += 2 * blockDim.x) {
        float owed[2] = {0, 0}, held[2] = {0, 0};
        for (int half = 0; half < 2; half++) {
            int e = pass + half * blockDim.x + threadIdx.x;
            if (e < entries)
                owed[half] = debit[e];
            held[half] = balance[e]; // want out-of-bounds
        }
        for (int half = 0; half < 2; half++) {
            int e = pass + half * blockDim.x + threadIdx.x;
            if (e < entries)
                balance[e] = held[half] - owed[half];
        }
    }
}

void settle_all(const Ledgers &books) { settle<<<16, 128>>>(books); }
