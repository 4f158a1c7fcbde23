#include <cublas_v2.h>
#include <cufft.h>

__global__ void clear(float *values) {
    values[threadIdx.x] = 0;
}

const float TWO = 2;

// The stream of a caller's handle may be either.
void with_callers_handle(cublasHandle_t blas, float *x, float *y, cudaStream_t stream) {
    clear<<<1, 64, 0, stream>>>(x);
    cublasSscal(blas, 64, &TWO, x, 1);
}

void on_the_default_stream(cufftHandle plan, float *signal, cufftComplex *spectrum) {
    clear<<<1, 64>>>(signal);
    cufftExecR2C(plan, signal, spectrum);
    clear<<<1, 64>>>(signal);
}

void with_own_handle(float *x, cudaStream_t stream) {
    cublasHandle_t blas;
    cublasCreate(&blas);
    clear<<<1, 64, 0, stream>>>(x);
    cublasSscal(blas, 64, &TWO, x, 1); // want wrong-stream
    cublasSetStream(blas, stream);
    cublasSscal(blas, 64, &TWO, x, 1);
}

// Another method may have changed what the constructor set.
class Solver {
  public:
    Solver() {
        cublasCreate(&blas);
        cudaMalloc(&norm, sizeof(float));
    }
    void configure(cudaStream_t stream);
    void measure(float *x, cudaStream_t stream);

  private:
    cublasHandle_t blas;
    float *norm;
};

void Solver::configure(cudaStream_t stream) {
    cublasSetStream(blas, stream);
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
}

void Solver::measure(float *x, cudaStream_t stream) {
    clear<<<1, 64, 0, stream>>>(x);
    cublasSnrm2(blas, 64, x, 1, norm);
}

static cublasHandle_t shared_handle;

void start() {
    cublasCreate(&shared_handle);
}

void use_device_scalars() {
    cublasSetPointerMode(shared_handle, CUBLAS_POINTER_MODE_DEVICE);
}

void norm_into(float *x) {
    float *norm;
    cudaMalloc(&norm, sizeof(float));
    cublasSnrm2(shared_handle, 64, x, 1, norm);
}
