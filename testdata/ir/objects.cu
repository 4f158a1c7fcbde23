// Construction, copying and destruction, written and implicit.
#include <array>
#include <memory>
#include <new>
#include <tuple>
#include <utility>

template <class T> struct Buffer {
    T *data = nullptr;
    explicit Buffer(int n = 16) { cudaMalloc(&data, n * sizeof(T)); }
    Buffer(Buffer &&other) : data(other.data) { other.data = nullptr; }
    ~Buffer() { cudaFree(data); }
    operator T *() const { return data; }
};

template <class T> struct Named : Buffer<T> {
    using Buffer<T>::Buffer;
    int id = 7;
};

struct Left { int l; };
struct Right { int r; int get() { return r; } };
struct Both : Left, Right { Both() : Right{2} {} };
struct Pair { Buffer<float> a, b[2]; int n = 3; };
struct Shape { dim3 grid; int sizes[2]; const char name[4]; Left *next; };

struct Managed {
    void *operator new(size_t size) { void *p; cudaMallocManaged(&p, size); return p; }
    void operator delete(void *p) { cudaFree(p); }
};
struct Item : Managed { int x; };

struct Task { virtual int one() = 0; virtual int two() { return 2; } };
struct Job : Task { int one() override { return 1; } int two() override { return 3; } };

void take(Pair);
void read(const float *);

Buffer<float> make(int n) {
    Buffer<float> local(n);
    if (n)
        return local;
    return Buffer<float>(1);
}

void owners() {
    Pair pair;
    take(std::move(pair));
    read(make(2));
    const Buffer<float> &kept = make(3);
    Named<int> named(4);
    std::unique_ptr<int> unique;
}

int lists(int n) {
    Shape elided = {{1, 2}, 3, 4, "ab"};
    Shape designated = {.grid = 8, .next = nullptr};
    float4 v = {1, 2, 3, 4}, w = v;
    w = float4();
    std::array<int, 2> two = {n, 2};
    auto [first, second] = two;
    auto [x, y] = std::make_tuple(1, 2.0f);
    return first + x;
}

int heap(int n, void *storage, Task *task) {
    int *many = new int[n], *one = new int(n);
    Both *both = new (storage) Both;
    Right *right = both;
    Item *item = new Item();
    delete item;
    delete[] many;
    Job job;
    return both->get() + task->one() + task->two() + job.two();
}

struct View { float *data; int size; };
View converts(Buffer<float> &buffer) { return {buffer, 2}; }

struct Counter { int n; Counter() : n() {} };
