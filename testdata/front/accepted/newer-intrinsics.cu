struct alignas(16) Pair {
    long first, second;
};

__global__ void wide(Pair *pairs, __int128 *numbers, unsigned *words) {
    pairs[1] = atomicCAS(pairs, Pair{0, 0}, Pair{1, 2});
    numbers[1] = atomicExch_block(numbers, numbers[2]);
    words[1] = __nv_bswap32(words[2]);
    __nv_atomic_add(words, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __cluster_map_shared_multicast(words, 3);
}
