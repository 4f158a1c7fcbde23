// A caller's plane may be the host's, though the only setter outside this function is the device's.
#include <stdlib.h>
struct Plane {
    void on_device(int n);
    void on_host(int n);
    float *data;
};
void Plane::on_device(int n) { cudaMalloc(&data, n * sizeof(float)); }
void Plane::on_host(int n) { data = (float *)malloc(n * sizeof(float)); }
float first(Plane &plane, bool is_on_device) {
    if (!is_on_device) return plane.data[0];
    Plane copy;
    copy.on_host(1);
    cudaMemcpy(copy.data, plane.data, sizeof(float), cudaMemcpyDeviceToHost);
    return copy.data[0];
}
