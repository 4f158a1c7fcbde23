// The class allocates itself in managed memory.
struct Managed {
    void *operator new(size_t bytes) {
        void *p;
        cudaMallocManaged(&p, bytes);
        return p;
    }
};
struct Counter : Managed { int value; };
__global__ void reset(Counter *c) { c->value = 0; }
int main() { reset<<<1, 1>>>(new Counter); }
