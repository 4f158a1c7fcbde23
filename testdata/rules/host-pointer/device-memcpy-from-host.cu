// The kernel reads through memcpy and __ldg.
#include <string.h>
__global__ void first(const char *record, int *out) {
    int header;
    memcpy(&header, record, sizeof header);
    *out = header + __ldg(record + 4);
}
void run(int *out) {
    first<<<1, 1>>>(strdup("some record"), out); // want host-pointer
}
