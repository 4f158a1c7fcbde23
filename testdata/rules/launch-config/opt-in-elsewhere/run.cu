__global__ void stage() {}

void run() {
    stage<<<1, 32, 65536>>>();
}
