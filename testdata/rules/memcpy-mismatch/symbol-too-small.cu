// The table is larger than the symbol.
__constant__ float taps[8];
int main() {
    float host[16] = {};
    cudaMemcpyToSymbol(taps, host, sizeof host); // want memcpy-mismatch
}
