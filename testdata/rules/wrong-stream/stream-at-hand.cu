#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void bump(float *a) { a[threadIdx.x] += 1; }

static void bump_in(float *a, cudaStream_t stream = 0) {
    bump<<<1, 32, 0, stream>>>(a); // want wrong-stream
}
void argument_left_out(float *a, cudaStream_t stream) { bump_in(a); }

static void bump_anywhere(float *a) { bump<<<1, 32>>>(a); } // want wrong-stream
void helper_takes_none(float *a, cudaStream_t stream) { bump_anywhere(a); }

struct Layer {
    cudaStream_t stream;
    float *weights, *bias;
    void forward();
    void backward();
    void reset();
};
void Layer::forward() {
    bump<<<1, 32, 0, stream>>>(weights);
    bump<<<1, 32, 0, stream>>>(bias);
    bump<<<1, 32, 0, stream>>>(bias);
}
void Layer::backward() { bump<<<1, 32>>>(weights); } // want wrong-stream
void Layer::reset() {
    cudaMemset(weights, 0, 128); // want wrong-stream
    bump<<<1, 32, 0, stream>>>(weights);
}

cudaStream_t current_stream();
void one_of_two(float *a, float *b) {
    cudaStream_t stream = current_stream();
    bump<<<1, 32, 0, stream>>>(a);
    bump<<<1, 32>>>(b); // want wrong-stream
}

float total(float *a, cudaStream_t stream) {
    return thrust::reduce(thrust::device, a, a + 32); // want wrong-stream
}

float first(const float *a, cudaStream_t stream) {
    float value;
    cudaMemcpy(&value, a, sizeof value, cudaMemcpyDeviceToHost); // want wrong-stream
    return value;
}
