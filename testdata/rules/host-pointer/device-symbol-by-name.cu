// On the host, the name of a __device__ array is a host address.
__device__ float table[64];
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    fill<<<1, 64>>>(table); // want host-pointer
}
