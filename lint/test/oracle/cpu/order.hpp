// What a thread knows of the others' progress: vector clocks for the PTX memory model.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

// For each thread, the last of its stretches between two synchronisations that is known to be...
struct Knowledge {
    int acquired; // before this point, by barriers or by a release that met an acquire
    int released; // behind a fence and a signal that was seen, perhaps with no fence after it
    int executed; // over, by any signal or shuffle, though its stores may not be visible
};
using View = std::vector<Knowledge>;
using SharedView = std::shared_ptr<const View>;

inline void merge(View &into, const View &from) {
    into.resize(std::max(into.size(), from.size()));
    for (size_t i = 0; i < from.size(); i++)
        into[i] = {std::max(into[i].acquired, from[i].acquired),
                   std::max(into[i].released, from[i].released),
                   std::max(into[i].executed, from[i].executed)};
}

inline Knowledge known_of(const View &view, int thread) {
    return size_t(thread) < view.size() ? view[thread] : Knowledge{};
}
