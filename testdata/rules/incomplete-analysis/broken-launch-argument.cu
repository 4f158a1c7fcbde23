// A launch with an undeclared argument must not vanish in silence.
__global__ void fill(int *v) { v[threadIdx.x] = 0; }
void run() {
    fill<<<1, 64>>>(project_buffer); // want incomplete-analysis
}
