// The struct is managed, and its member is not.
struct List { int *items; };
__global__ void clear(List *list) { list->items[threadIdx.x] = 0; }
int main() {
    List *list;
    cudaMallocManaged(&list, sizeof *list);
    list->items = new int[64];
    clear<<<1, 64>>>(list); // want host-pointer
}
