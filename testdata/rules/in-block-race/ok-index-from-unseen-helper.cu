// What unseen code leaves in a thread's variables is that thread's own.
__device__ void locate(int *index, float **row);
__global__ void fill(float *out) {
    int index;
    float *row = out;
    locate(&index, &row);
    out[index] = threadIdx.x + blockIdx.x;
    row[0] = threadIdx.x + blockIdx.x;
}
void run(float *out) { fill<<<4, 64>>>(out); }
