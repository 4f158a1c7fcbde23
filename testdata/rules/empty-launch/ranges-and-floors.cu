// flags: --enable=hardening
#include <algorithm>
__global__ void nothing() {}
void range(const int *first, const int *last) { nothing<<<(last - first + 31) / 32, 32>>>(); } // want empty-launch
void one_each(int rows) { nothing<<<rows, 32>>>(); } // want empty-launch
void at_least_one(int n) { nothing<<<std::max((n + 31) / 32, 1), 32>>>(); }
void one_over(int n) { nothing<<<n / 32 + 1, 32>>>(); }
