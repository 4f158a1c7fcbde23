// The launcher serves any grid, but this step is written for one block.
template <typename Step> __global__ void for_each_block(Step step) { step(threadIdx.x, blockIdx.x); }
struct AddUp {
    int *total;
    __device__ void operator()(int thread, int) const {
        if (thread == 0)
            total[0] += total[1];
    }
};
int blocks_for_last_step();
void run(int *total) { for_each_block<<<blocks_for_last_step(), 32>>>(AddUp{total}); }
