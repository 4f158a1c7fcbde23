// cudaMalloc stores its result in a struct that lives on the device.
struct List { int *items; };
int main() {
    List *list;
    cudaMalloc(&list, sizeof *list);
    cudaMalloc(&list->items, 256); // want device-pointer-on-host
}
