// Unseen code may replace the pointer, whatever its name.
void move_to_device(float **p, int n);
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    float *h_values = new float[64];
    move_to_device(&h_values, 64);
    fill<<<1, 64>>>(h_values);
}
