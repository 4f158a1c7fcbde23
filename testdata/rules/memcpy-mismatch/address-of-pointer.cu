// The destination is the pointer variable, not its buffer.
int main() {
    float host[64] = {}, *v;
    cudaMalloc(&v, sizeof host);
    cudaMemcpy(&v, host, sizeof host, cudaMemcpyHostToDevice); // want memcpy-mismatch
}
