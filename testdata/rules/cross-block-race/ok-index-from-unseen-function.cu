// What unseen code or PTX returns may differ from block to block.
__device__ int global_index();
__global__ void fill(int *a, int *b) {
    a[global_index()] = blockIdx.x;
    unsigned block;
    asm("mov.u32 %0, %%ctaid.x;" : "=r"(block));
    b[block * 64 + threadIdx.x] = blockIdx.x;
}
void run(int *a, int *b) { fill<<<4, 64>>>(a, b); }
