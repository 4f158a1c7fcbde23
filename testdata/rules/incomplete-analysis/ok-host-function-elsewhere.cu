// A host function defined elsewhere is ordinary.
int *project_buffer(int n);
__global__ void fill(int *v) { v[threadIdx.x] = 0; }
void run() { fill<<<1, 64>>>(project_buffer(64)); }
