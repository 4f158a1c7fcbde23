struct Body {
    float position[3], mass;
};

__global__ void reset(Body *bodies) {
    for (int axis = 0; axis <= 3; axis++)
        bodies[threadIdx.x].position[axis] = 0; // want out-of-bounds
}

__global__ void shift(int *out) {
    __shared__ int tile[8][8];
    for (int row = 0; row < 8; row++)
        tile[row][threadIdx.x] = row;
    __syncthreads();
    out[threadIdx.x] = tile[2][threadIdx.x + 1]; // want out-of-bounds
}

__global__ void flat(int *out) {
    __shared__ int tile[8][8];
    tile[0][threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = (&tile[1][0])[threadIdx.x % 16];
}

void run(Body *bodies, int *out) {
    reset<<<1, 32>>>(bodies);
    shift<<<1, 8>>>(out);
    flat<<<1, 64>>>(out);
}
