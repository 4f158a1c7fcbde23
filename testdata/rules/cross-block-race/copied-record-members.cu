// A copied record is read only where its copy is used.
struct Body { float x, velocity; };
__global__ void accelerate(Body *bodies) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float pull = 0;
    for (int j = 0; j < 128; j++) {
        Body other = bodies[j];
        pull += other.x;
    }
    bodies[i].velocity += pull;
}
__global__ void move(Body *bodies) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float pull = 0;
    for (int j = 0; j < 128; j++) {
        Body other = bodies[j];
        pull += other.x;
    }
    bodies[i].x += pull; // want cross-block-race
}
void run(Body *bodies) {
    accelerate<<<2, 64>>>(bodies);
    move<<<2, 64>>>(bodies);
}
