// A bit-field may start at any byte of its word.
struct __align__(16) Node {
    float bounds[6];
    unsigned long long first : 40, count : 24;
};

__global__ void unpack(const Node *nodes, float *corners, int *counts) {
    ((float4 *)corners)[threadIdx.x] = *(const float4 *)nodes[threadIdx.x].bounds;
    counts[threadIdx.x] = nodes[threadIdx.x].count;
}

void run(const Node *nodes, float *corners, int *counts) { unpack<<<1, 32>>>(nodes, corners, counts); }
