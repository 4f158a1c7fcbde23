// Edges add to their target node.
// flags: --enable=possible-race
struct Edge { int target; float weight; };
__global__ void spread(const Edge *edges, float *rank) {
    Edge edge = edges[blockIdx.x * blockDim.x + threadIdx.x];
    rank[edge.target] += edge.weight; // want possible-race
}
