__global__ void k(double *v, int n) { int i = threadIdx.x; if (i < n) v[i] = i; }
void fill(double *v, int n) { k<<<1, 1024>>>(v, n); }
