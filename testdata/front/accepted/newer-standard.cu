// C++20, with no flag that says so.
template <class T> concept Small = sizeof(T) <= 4;
template <Small T> __global__ void fill(T *out) { out[threadIdx.x] = 1; }
void run(int *out) { fill<<<1, 32>>>(out); }
