// The allocator in another file returns host memory.
float *new_buffer(int n);
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    fill<<<1, 64>>>(new_buffer(64)); // want host-pointer
}
