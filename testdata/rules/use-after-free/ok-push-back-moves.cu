// push_back of a temporary runs the move constructor, which nulls the source.
#include <vector>
struct Buf {
    int *p;
    Buf(int n) { cudaMalloc(&p, n * 4); }
    Buf(Buf &&o) noexcept : p(o.p) { o.p = nullptr; }
    ~Buf() { cudaFree(p); }
};
__global__ void one(int *v) { v[threadIdx.x] = 1; }
int main() {
    std::vector<Buf> bufs;
    bufs.push_back(Buf(64));
    one<<<1, 64>>>(bufs[0].p);
}
