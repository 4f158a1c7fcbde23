// The host reads managed memory after freeing it.
int main() {
    int *v;
    cudaMallocManaged(&v, sizeof(int));
    *v = 1;
    cudaFree(v);
    return *v; // want use-after-free
}
