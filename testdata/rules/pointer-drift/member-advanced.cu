// A method advances the member that the destructor frees.
struct Pool {
    char *next;
    Pool() { cudaMalloc(&next, 4096); }
    ~Pool() {
        cudaFree(next); // want pointer-drift
    }
    char *take(size_t bytes) { return (next += bytes) - bytes; }
};
int main() {
    Pool pool;
    cudaMemset(pool.take(256), 0, 256);
}
