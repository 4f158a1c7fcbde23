__global__ void carry(const int *continues, int *out, int n) {
    __shared__ int last[32];
    for (int k = 0; k < n; k++) {
        if (continues[k]) out[threadIdx.x] = last[threadIdx.x]; // miss uninitialized-read
        last[threadIdx.x] = k;
    }
}
// `continues[0]` is 1.
void run(const int *continues, int *out, int n) { carry<<<1, 32>>>(continues, out, n); }
