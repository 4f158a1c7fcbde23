// Each leaf climbs a tree that an earlier kernel laid out. The second child to arrive goes on.
__global__ void climb(int leaves, volatile int *firsts, volatile int *lasts, volatile int *children,
                      int *arrivals) {
    int node = blockIdx.x * blockDim.x + threadIdx.x;
    if (node >= leaves)
        return;
    for (;;) {
        int first = firsts[node], last = lasts[node];
        if (first == 0 && last == leaves - 1)
            break;
        int parent = last + leaves;
        children[parent] = node;
        firsts[parent] = first;
        __threadfence();
        if (atomicAdd(&arrivals[parent], 1) == 0)
            break;
        node = parent;
    }
}
