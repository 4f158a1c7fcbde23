struct Turn { int first, count; };
__global__ void fill(float *a, Turn turn) {
    int i = blockIdx.x * 512 + threadIdx.x;
    if (i < turn.count) a[turn.first + i] = 0;
}
void twice_the_same(float *a, int n) {
    fill<<<(n + 511) / 512, 256>>>(a, Turn{0, n}); // want launch-config
    fill<<<(n + 511) / 512, 256>>>(a, Turn{0, n}); // want launch-config
}
void in_turns(float *a, int n) {
    fill<<<(n + 511) / 512, 256>>>(a, Turn{0, n});
    fill<<<(n + 511) / 512, 256>>>(a, Turn{256, n - 256});
}
