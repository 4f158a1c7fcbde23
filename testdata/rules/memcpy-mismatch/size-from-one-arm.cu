#include <cuda_runtime.h>

// Uploads the first shard of a field, with a border row on each side.
float *upload_shard(const float *field, size_t width, size_t rows, size_t shards) {
    size_t available, total;
    cudaMemGetInfo(&available, &total);
    size_t row_bytes = width * sizeof(float), own, bytes;
    if (rows * row_bytes < available) {
        own = (rows + shards - 1) / shards;
        bytes = row_bytes * ((rows + 2 + shards - 1) / shards);
    } else {
        size_t rounds = rows * row_bytes / available + 1;
        own = (rows + shards * rounds - 1) / (shards * rounds);
        bytes = row_bytes * (own + 2);
    }
    float *shard;
    cudaMalloc(&shard, bytes);
    cudaMemset(shard, 0, row_bytes);
    cudaMemcpy(shard + width, field, own * row_bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(shard + (own + 1) * width, field + own * width, row_bytes, cudaMemcpyHostToDevice); // want memcpy-mismatch
    return shard;
}
