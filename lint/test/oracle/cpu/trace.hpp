// The record of one run of a program, and what can be asked of it.
#pragma once

#include "order.hpp"

#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

struct Allocation {
    long size;
    long pitch, width; // zeros unless pitched
    bool is_shared;
};

enum { PAGEABLE = 0 }; // the allocation that stands for the program's one host array
enum Mode { READ, WRITE, ATOMIC };
using Triple = std::array<unsigned, 3>;

struct Access {
    int site, allocation;
    long byte;
    Mode mode;
    unsigned long long value;
    Triple block, thread;
    int id;      // of the thread, in the launch
    int stretch; // of that thread, in which the access is over; for a copy, when it is waited for
    SharedView view;
    bool is_spare;
    bool is_volatile, is_block_scoped, is_copy;
    bool has_observed; // the block has seen another's signal
};

struct Trace {
    std::vector<Allocation> allocations;
    std::vector<Access> accesses;
    int launch_site;
    int orders; // in which its blocks may run
};

// Pitches are widths rounded up to 512 bytes, plus `extra_pitch`. Blocks run one after another; in
// a program that allows it, from `first_block` round to the one before.
Trace run_program(void (*run)(const void *, int), int size, long extra_pitch, int first_block = 0);

// INCIDENTAL: true, but it follows from another fault or does no harm.
enum Weight { INCIDENTAL, FAULT_OF_SPARE_THREAD, FAULT };
using Fact = std::tuple<std::string, int, int, Weight>; // kind, allocation, site
void add_facts(const Trace &trace, std::set<Fact> &facts);
void add_pitch_facts(const Trace &trace, const Trace &with_wider_pitch, std::set<Fact> &facts);

struct Witness {
    std::string rule;
    int site;
    long byte;
    Triple block, thread, other_block, other_thread;
};
bool happened(const Trace &trace, const Witness &witness);
