// Reads faults off a trace by comparing every access with every other.
#include "trace.hpp"

#include <algorithm>
#include <map>

namespace {

bool is_outside(const Trace &trace, const Access &access) {
    return access.byte < 0 || access.byte >= trace.allocations[access.allocation].size;
}

bool is_in_padding(const Trace &trace, const Access &access) {
    const Allocation &allocation = trace.allocations[access.allocation];
    return allocation.pitch && access.byte % allocation.pitch >= allocation.width;
}

// A value that has been read cannot change, so a read needs no fence. A store that depends on a
// signal cannot overtake it, and the programming guide reads volatile data with no fence after one.
bool comes_before(const Access &early, const Access &late) {
    Knowledge known = known_of(*late.view, early.id);
    bool is_cached = late.mode == READ && !late.is_volatile;
    return early.stretch <= (early.mode == READ ? known.executed
                             : is_cached        ? known.acquired
                                                : known.released);
}

bool overtakes_own_copy(const Access &copy, const Access &read) {
    return copy.is_copy && read.mode == READ && &copy < &read && read.stretch < copy.stretch;
}

// Atomics are atomic only within their scope. A plain read of global memory beside them may be
// meant, unless its block has waited for the others.
bool conflict(const Trace &trace, const Access &a, const Access &b) {
    if (a.mode == ATOMIC && b.mode == ATOMIC)
        return a.block != b.block && (a.is_block_scoped || b.is_block_scoped);
    if (a.mode == b.mode)
        return a.mode == WRITE && a.value != b.value;
    return a.mode == WRITE || b.mode == WRITE || trace.allocations[a.allocation].is_shared ||
           (a.mode == READ ? a : b).has_observed;
}

// The rule that two accesses of one element break, or null.
const char *race_between(const Trace &trace, const Access &a, const Access &b) {
    if (!conflict(trace, a, b) || (a.block != b.block && trace.allocations[a.allocation].is_shared))
        return nullptr;
    if (a.id == b.id ? !overtakes_own_copy(a, b) : comes_before(a, b) || comes_before(b, a))
        return nullptr;
    return a.block == b.block ? "in-block-race" : "cross-block-race";
}

Weight weigh(bool is_incidental, bool is_by_spare_thread) {
    return is_incidental ? INCIDENTAL : is_by_spare_thread ? FAULT_OF_SPARE_THREAD : FAULT;
}

void add_races(const Trace &trace, std::set<Fact> &facts) {
    std::map<std::tuple<int, long, Triple>, std::vector<const Access *>> elements;
    for (const Access &access : trace.accesses) {
        Triple owner = trace.allocations[access.allocation].is_shared ? access.block : Triple{};
        elements[{access.allocation, access.byte, owner}].push_back(&access);
    }
    std::set<std::tuple<const char *, int, int, Weight>> races;
    for (const auto &[element, accesses] : elements) {
        for (const Access *write : accesses) {
            if (write->mode == READ)
                continue;
            bool is_stray = write->allocation == PAGEABLE || is_outside(trace, *write);
            for (const Access *other : accesses) {
                const char *rule = race_between(trace, *write, *other);
                if (!rule)
                    continue;
                races.insert({rule, write->allocation, write->site,
                              weigh(is_stray, write->is_spare || other->is_spare)});
                races.insert({"raced", write->allocation, other->site, INCIDENTAL});
            }
        }
    }
    facts.insert(races.begin(), races.end());
}

// A few elements before a row still count as that row, whatever the pitch.
std::pair<long, long> row_and_column(const Trace &trace, const Access &access) {
    long pitch = trace.allocations[access.allocation].pitch, byte = access.byte + 64;
    return {byte / pitch, byte % pitch};
}

} // namespace

void add_facts(const Trace &trace, std::set<Fact> &facts) {
    for (const Access &access : trace.accesses) {
        const Allocation &allocation = trace.allocations[access.allocation];
        bool is_on_host = access.allocation == PAGEABLE;
        if (is_on_host)
            facts.insert({"host-pointer", PAGEABLE, trace.launch_site, FAULT});
        if (is_outside(trace, access))
            facts.insert({"out-of-bounds", access.allocation, access.site,
                          weigh(is_on_host, access.is_spare)});
        if (is_outside(trace, access) && access.byte >= 1l << 32)
            facts.insert({"wrapped", access.allocation, access.site, INCIDENTAL});
        if (access.is_spare && !is_in_padding(trace, access))
            facts.insert({"spare-thread", access.allocation, access.site, INCIDENTAL});
        if (allocation.pitch)
            facts.insert({"pitched", access.allocation, access.site, INCIDENTAL});
        if (access.mode != WRITE && is_in_padding(trace, access))
            facts.insert({"padding-read", access.allocation, access.site, INCIDENTAL});
    }
    add_races(trace, facts);
}

// Correct code touches the same rows and columns whichever pitch the runtime picks.
void add_pitch_facts(const Trace &trace, const Trace &wider, std::set<Fact> &facts) {
    std::set<std::pair<int, int>> follow_pitch, touch_padding, spill; // allocation, site
    for (size_t i = 0; i < trace.accesses.size(); i++) {
        const Access &a = trace.accesses[i], &b = wider.accesses[i];
        if (a.byte != b.byte)
            follow_pitch.insert({a.allocation, a.site});
        else if (is_in_padding(trace, a))
            (a.is_spare ? spill : touch_padding).insert({a.allocation, a.site});
        if (!trace.allocations[a.allocation].pitch ||
            (is_outside(trace, a) && is_outside(wider, b)))
            continue;
        if (row_and_column(trace, a) != row_and_column(wider, b))
            facts.insert({"pitch-dependent", a.allocation, a.site, FAULT});
    }
    // A small array indexed without its pitch fits in the first row and its padding.
    for (auto [allocation, site] : touch_padding) {
        if (follow_pitch.count({allocation, site}))
            continue;
        facts.insert({"pitch-dependent", allocation, site, INCIDENTAL});
        if (spill.count({allocation, site}))
            facts.insert({"spare-thread", allocation, site, INCIDENTAL});
    }
}

bool happened(const Trace &trace, const Witness &witness) {
    constexpr long ANY_BYTE = -(1L << 62);
    for (const Access &access : trace.accesses) {
        if (access.block != witness.block || access.thread != witness.thread ||
            (access.byte != witness.byte && witness.byte != ANY_BYTE))
            continue;
        if (witness.rule == "host-pointer" && access.allocation == PAGEABLE)
            return true;
        if (access.site != witness.site)
            continue;
        if (witness.rule == "out-of-bounds" && is_outside(trace, access))
            return true;
        auto races = [&](const Access &other) {
            if (other.block != witness.other_block || other.thread != witness.other_thread ||
                other.allocation != access.allocation || other.byte != access.byte)
                return false;
            const char *rule = race_between(trace, access, other);
            return rule && rule == witness.rule;
        };
        if (std::any_of(trace.accesses.begin(), trace.accesses.end(), races))
            return true;
    }
    return false;
}
