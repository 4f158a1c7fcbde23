// flags: --enable=empty-launch
__global__ void nothing() {}

void each_size_has_its_own_cure(int rows, int columns) {
    nothing<<<(rows + 255) / 256, 256>>>(); // want empty-launch
    nothing<<<(rows + 127) / 128, 128>>>();
    nothing<<<(columns + 255) / 256, 256>>>(); // want empty-launch
}

void pairs(int n) {
    if (n == 0)
        return;
    nothing<<<(n / 2 + 255) / 256, 256>>>(); // want empty-launch
}

void one_block(int n) { nothing<<<1, n>>>(); } // want empty-launch

int parameter_count();
void from_a_getter() {
    int count = parameter_count();
    nothing<<<(count + 31) / 32, 32>>>(); // want empty-launch
}
