// Bodies move while other blocks still sum their pull.
__global__ void step(float4 *body, int n, float dt) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 me = body[min(i, n - 1)];
    float pull = 0;
    for (int j = 0; j < n; j++)
        pull += body[j].w * (body[j].x - me.x);
    __syncthreads();
    if (i < n)
        body[i].x = me.x + pull * dt; // want cross-block-race
}
void run(float4 *body, int n) { step<<<(n + 127) / 128, 128>>>(body, n, 0.01f); }
