#include <cub/cub.cuh>

struct Best {
    int at;
    float score;
};

__global__ void normalise(const float *scores, float *out, int *winner) {
    using Reduce = cub::BlockReduce<Best, 128>;
    __shared__ Reduce::TempStorage room;
    Best own = {(int)threadIdx.x, scores[threadIdx.x]};
    Best best = Reduce(room).Reduce(own, [](Best a, Best b) { return a.score > b.score ? a : b; });
    if (threadIdx.x == 0)
        *winner = best.at;
    out[threadIdx.x] = own.score - best.score; // want uninitialized-read
}

void run(const float *scores, float *out, int *winner) { normalise<<<1, 128>>>(scores, out, winner); }
