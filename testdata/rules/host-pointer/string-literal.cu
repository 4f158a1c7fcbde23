// A string literal of the host.
__global__ void spell(const char *word, char *out) { out[threadIdx.x] = word[threadIdx.x]; }
void run(char *out) {
    spell<<<1, 4>>>("cuda", out); // want host-pointer
}
