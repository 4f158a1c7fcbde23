__global__ void a_handle(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0; // want out-of-bounds
}
struct Context { float *a; int n; };
extern "C" void *context_open(int n) { Context *c = new Context; c->n = n; cudaMalloc(&c->a, n); return c; }
extern "C" void context_step(void *handle) { Context *c = (Context *)handle; int n = c->n; a_handle<<<(n + 255) / 256, 256>>>(c->a, n); }

// Only the constructor is wrong.
__global__ void resized(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0; // want out-of-bounds
}
struct Resized { explicit Resized(int count); void resize(int count); void step(); float *a; int n; };
Resized::Resized(int count) : n(count) { cudaMalloc(&a, n * sizeof(short)); } // want memcpy-mismatch
void Resized::resize(int count) { cudaFree(a); n = count; cudaMalloc(&a, n * sizeof(float)); }
void Resized::step() { resized<<<(n + 255) / 256, 256>>>(a, n); }

__global__ void inherited(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0; // want out-of-bounds
}
struct Base { void init(int count); virtual void step() = 0; float *a; int n; };
void Base::init(int count) { n = count; cudaMalloc(&a, n); }
struct Derived : Base { void step() override; };
void Derived::step() { inherited<<<(n + 255) / 256, 256>>>(a, n); }
