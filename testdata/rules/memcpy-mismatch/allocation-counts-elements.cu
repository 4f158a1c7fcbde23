// The plan's kernels are elsewhere, but its other buffers show what `count` counts.
struct Plan { size_t count; int *keys, *ranks; char *flags; float *scratch; };

void reserve(Plan *plan, size_t scratch_bytes) {
    cudaMalloc(&plan->keys, plan->count); // want memcpy-mismatch
    cudaMalloc(&plan->ranks, plan->count * sizeof(int));
    cudaMalloc(&plan->flags, plan->count);
    cudaMalloc(&plan->scratch, scratch_bytes);
}
