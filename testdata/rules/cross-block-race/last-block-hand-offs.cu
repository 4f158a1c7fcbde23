// One kernel for each part of the hand-off that can be left out.
__device__ unsigned arrived;

__device__ void total(const volatile float *parts, float *out) {
    float sum = 0;
    for (unsigned b = threadIdx.x; b < gridDim.x * 64; b += 64)
        sum += parts[b];
    atomicAdd(out, sum);
}

__device__ bool is_last() {
    __shared__ bool last;
    if (threadIdx.x == 0)
        last = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
    __syncthreads();
    return last;
}

__global__ void whole(const float *in, float *parts, float *out) {
    parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
    __threadfence();
    __syncthreads();
    if (is_last())
        total(parts, out);
}

// The fence of the thread that signals covers what it has seen through the barrier.
__global__ void one_fence(const float *in, float *parts, float *out) {
    parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0)
        __threadfence();
    if (is_last())
        total(parts, out);
}

__global__ void no_fence(const float *in, float *parts, float *out) {
    parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x]; // want cross-block-race
    __syncthreads();
    if (is_last())
        total(parts, out);
}

__global__ void narrow_fence(const float *in, float *parts, float *out) {
    parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x]; // want cross-block-race
    __threadfence_block();
    __syncthreads();
    if (is_last())
        total(parts, out);
}

__global__ void no_barrier(const float *in, float *parts, float *out) {
    parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x]; // want cross-block-race
    __threadfence();
    if (is_last())
        total(parts, out);
}

__global__ void voted(const float *in, float *parts, float *out) {
    parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
    __threadfence();
    __syncthreads();
    unsigned ticket = 0;
    if (threadIdx.x == 0)
        ticket = atomicAdd(&arrived, 1);
    if (__syncthreads_or(ticket == gridDim.x - 1))
        total(parts, out);
}

void run(const float *in, float *parts, float *out) {
    whole<<<8, 64>>>(in, parts, out);
    one_fence<<<8, 64>>>(in, parts, out);
    no_fence<<<8, 64>>>(in, parts, out);
    narrow_fence<<<8, 64>>>(in, parts, out);
    no_barrier<<<8, 64>>>(in, parts, out);
    voted<<<8, 64>>>(in, parts, out);
}
