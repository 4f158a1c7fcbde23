// The wrapper in another file makes its own device copy.
void fill_on_device(float *v, int n);
int main() {
    float values[64];
    fill_on_device(values, 64);
}
