#pragma once
#include <stdlib.h>
template <class T> class Buffer {
  public:
    void on_device(size_t n) { cudaMalloc(&items, n * sizeof(T)); }
    void on_host(size_t n) { items = (T *)malloc(n * sizeof(T)); }
    T *data() { return items; }

  private:
    T *items = nullptr;
};
struct Stage {
    virtual void step() = 0;
};
class Solver : public Stage {
  public:
    explicit Solver(int count);
    void step() override;

  private:
    int n;
    Buffer<float> field, snapshot;
};
