#include <set>

struct Block {
    void *memory;
    int device;
    static bool is_before(const Block &a, const Block &b) { return a.device < b.device; }
};

struct Allocator {
    std::multiset<Block, bool (*)(const Block &, const Block &)> live{Block::is_before};

    void *take() {
        Block block = {};
        cudaMalloc(&block.memory, 64);
        live.insert(block);
        return block.memory;
    }
};

int main() { Allocator().take(); }
