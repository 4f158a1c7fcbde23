// The two settings come from unseen code, which keeps them consistent.
__global__ void narrow(const short *in, char *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}
bool output_is_wide();
bool output_is_narrow();
void run() {
    void *output, *scratch;
    cudaMalloc(&output, 1024);
    cudaMalloc(&scratch, 1024);
    void *result = output_is_wide() ? output : scratch;
    if (output_is_narrow())
        narrow<<<4, 128>>>((short *)result, (char *)output);
}
