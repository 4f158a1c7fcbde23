// Runs each linked program at each of its sizes. Reads witnesses from standard input, and prints
// the facts and the witnesses that happened.
#include "cuda.hpp"
#include "trace.hpp"

#include <algorithm>
#include <iostream>
#include <map>

namespace {

struct Entry {
    int seed;
    void (*run)(const void *, int);
    int first_size, end_size;
};

std::vector<Entry> &entries() {
    static std::vector<Entry> all;
    return all;
}

std::istream &operator>>(std::istream &in, Triple &triple) {
    return in >> triple[0] >> triple[1] >> triple[2];
}

void examine(const Entry &entry, const std::map<int, Witness> &witnesses) {
    std::set<Fact> facts;
    std::set<int> replayed;
    for (int size = entry.first_size, first_block = 0; size < entry.end_size;) {
        Trace trace = run_program(entry.run, size, 0, first_block);
        add_facts(trace, facts);
        auto is_pitched = [](const Allocation &allocation) { return allocation.pitch != 0; };
        if (std::any_of(trace.allocations.begin(), trace.allocations.end(), is_pitched))
            add_pitch_facts(trace, run_program(entry.run, size, 512), facts);
        for (const auto &[number, witness] : witnesses)
            if (happened(trace, witness))
                replayed.insert(number);
        first_block = (first_block + 1) % trace.orders;
        size += first_block == 0;
    }
    for (const auto &[kind, allocation, site, weight] : facts)
        std::cout << kind << ' ' << entry.seed << ' ' << allocation << ' ' << site << ' ' << weight
                  << '\n';
    for (int number : replayed)
        std::cout << "replayed " << entry.seed << ' ' << number << '\n';
}

} // namespace

cpu::Program::Program(int seed, void (*run)(const void *, int), int first_size, int end_size) {
    entries().push_back({seed, run, first_size, end_size});
}

int main() {
    std::map<int, std::map<int, Witness>> witnesses;
    int seed, number;
    Witness w;
    while (std::cin >> seed >> number >> w.rule >> w.site >> w.byte >> w.block >> w.thread >>
           w.other_block >> w.other_thread)
        witnesses[seed][number] = w;
    for (const Entry &entry : entries())
        examine(entry, witnesses[entry.seed]);
    return std::cin.eof() ? 0 : 1;
}
