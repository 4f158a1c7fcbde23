__global__ void shade(unsigned char *pixel) {
    pixel[0] = 127.5f;
    pixel[1] = 0.5f; // want clang-warning
}
