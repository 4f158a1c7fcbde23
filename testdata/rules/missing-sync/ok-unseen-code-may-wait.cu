// A function from elsewhere may wait for the device.
void finish_frame();
__global__ void answer(int *out) { *out = 42; }
int main() {
    int *out;
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    finish_frame();
    return *out;
}
