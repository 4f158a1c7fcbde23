// A shared_ptr with the default deleter owns cudaMalloc memory, and gives it to delete.
#include <memory>
int main() {
    int *p; cudaMalloc(&p, 256);
    std::shared_ptr<int> owner(p); // want device-pointer-on-host
}
