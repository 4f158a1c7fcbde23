template <class Work> __global__ void run_blocks(Work work) { work(threadIdx.x, blockIdx.x); }

struct StoreTotal {
    int *total;
    __device__ void operator()(int thread, int) const {
        if (thread == 0)
            *total += 1;
    }
};

// The only launch has one block.
template <bool wants_total> void finish(int *total) {
    if (wants_total)
        run_blocks<<<1, 32>>>(StoreTotal{total});
}

void run(int *total) { finish<false>(total); }
