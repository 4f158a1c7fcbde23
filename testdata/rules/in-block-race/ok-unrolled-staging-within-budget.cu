// Hundreds of copies of the body, with a __syncwarp between any two.
__global__ void stage_rows(short *best, const short *cost, int width) {
    __shared__ short stage[8][256];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32, row = blockIdx.x * 8 + warp;
    for (int first = 0; first < width; first += 8)
        for (int x = first; x < first + 8; x++) {
            if (x >= width)
                continue;
            for (int i = 0; i < 8; i++)
                stage[warp][lane * 8 + i] = cost[((row * width + x) * 32 + lane) * 8 + i];
            __syncwarp();
            short sum = 0;
            for (int i = 0; i < 8; i++)
                sum += stage[warp][i * 32 + lane];
            if (lane == x % 32)
                best[row * width + x] = sum;
            __syncwarp();
        }
}
void run(short *best, const short *cost) { stage_rows<<<30, 256>>>(best, cost, 313); }
