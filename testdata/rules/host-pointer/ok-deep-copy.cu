// The member is patched on the device after a shallow copy.
struct List { int *items; };
__global__ void clear(List *list) { list->items[threadIdx.x] = 0; }
int main() {
    List host = {new int[64]}, *list;
    int *items;
    cudaMalloc(&list, sizeof host);
    cudaMalloc(&items, 64 * sizeof(int));
    cudaMemcpy(list, &host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemcpy(&list->items, &items, sizeof items, cudaMemcpyHostToDevice);
    clear<<<1, 64>>>(list);
}
