// Whoever makes the plan has either several rows in a block or several blocks for a row.
struct Plan {
    int rows, width, rows_per_block, blocks_per_row;
};

__global__ void clear(float *a, const bool *is_done, Plan plan) {
    int share = blockDim.x / plan.rows_per_block, piece = blockIdx.x / plan.rows;
    int row = blockIdx.x * plan.rows_per_block + threadIdx.x / share - piece * plan.rows;
    if (!is_done[row])
        a[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

void run(float *a, const Plan &plan) {
    bool *is_done;
    cudaMalloc(&is_done, plan.rows);
    cudaMemset(is_done, 0, plan.rows);
    clear<<<plan.rows / plan.rows_per_block * plan.blocks_per_row,
            plan.width * plan.rows_per_block / plan.blocks_per_row>>>(a, is_done, plan);
    cudaFree(is_done);
}
