// libc's memset is given device memory.
#include <string.h>
int main() {
    float *v;
    cudaMalloc(&v, 256);
    memset(v, 0, 256); // want device-pointer-on-host
}
