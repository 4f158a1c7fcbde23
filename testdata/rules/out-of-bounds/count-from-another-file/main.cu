// The caller gives a correct wrapper in another file more elements than it allocated.
void fill(double *v, int n);
int main() {
    double *v; cudaMalloc(&v, 1024);
    fill(v, 1024); // want out-of-bounds
}
