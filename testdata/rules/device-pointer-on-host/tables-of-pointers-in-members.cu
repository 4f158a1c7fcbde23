#include <memory>
#include <vector>

struct Appended {
    std::vector<float *> parts;
    explicit Appended(int count) {
        for (int i = 0; i < count; i++) {
            float *part;
            cudaMalloc(&part, 64);
            parts.push_back(part);
        }
    }
    float total();
};
float Appended::total() {
    float sum = 0;
    for (float *part : parts)
        sum += part[0]; // want device-pointer-on-host
    return sum;
}

struct Shard {
    float *values;
};
struct Sharded {
    Shard *shards;
    explicit Sharded(int count) : shards(new Shard[count]) {
        for (int i = 0; i < count; i++)
            cudaMalloc(&shards[i].values, 64);
    }
    float first_of(int i);
};
float Sharded::first_of(int i) { return shards[i].values[0]; } // want device-pointer-on-host

struct Cells {
    float *values;
    Cells() { cudaMalloc(&values, 64); }
};
struct Owner {
    std::shared_ptr<Cells> cells;
    Owner() : cells(new Cells) {}
    float first();
};
float Owner::first() { return cells->values[0]; } // want device-pointer-on-host

struct Sharer {
    std::shared_ptr<Cells> cells;
    Sharer() : cells(std::make_shared<Cells>()) {}
    float first();
};
float Sharer::first() { return cells->values[0]; } // want device-pointer-on-host
