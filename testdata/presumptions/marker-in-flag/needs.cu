__global__ void count(const int *partner, const int *banned, int bans, int n, int *total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int other = partner[i];
    bool counts = other > -1;
    for (int j = 0; counts && j < bans; j++)
        if (banned[other * bans + j] == i)
            counts = false;
    if (counts)
        atomicAdd(&total[other], 1);
}
