// Addresses, sizeof and printing the pointer read nothing.
#include <stdio.h>
struct Stats { int count; float sums[4]; };
int main() {
    Stats *stats;
    cudaMalloc(&stats, 2 * sizeof *stats);
    cudaMemset(&stats[1].count, 0, sizeof stats[1].count);
    cudaMemset(stats->sums, 0, sizeof stats->sums);
    printf("%p\n", (void *)stats);
}
