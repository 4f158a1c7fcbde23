// What each object holds at one point of a walk. Old versions stay valid, so saving is free.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef struct {
    int64_t offset;
    const IrType *type;
    Term *value;
} Cell;

struct Contents {
    // What the bytes outside the cells derive from: the constant zero, or an unknown.
    Term *background;
    int count;
    Cell cells[]; // by offset, and disjoint
};

const Contents *contents_new(Arena *arena, Term *background);
const Cell *contents_cell(const Contents *contents, int64_t offset, const IrType *type);
Term *contents_read(Analysis *analysis, const Contents *contents, int64_t offset,
                    const IrType *type);
// What a read finds where no cell is known.
Term *background_read(Analysis *analysis, Term *background, Term *offset, const IrType *type);
const Contents *contents_write(Arena *arena, const Contents *contents, Cell cell);
// Drops the cells that overlap the bytes from `low` up to `high`.
const Contents *contents_forget(Arena *arena, const Contents *contents, int64_t low, int64_t high,
                                bool keeps_pointers, Term *background);

typedef struct MemoryNode MemoryNode;

// Where a walk allocates. Nodes of the current epoch are not shared yet, so they change in place.
typedef struct {
    Analysis *analysis;
    Arena *arena;
    unsigned epoch;
} Store;

// NULL for an object that has not been touched.
const Contents *memory_get(const MemoryNode *memory, const Object *object);
void memory_set(Store *store, MemoryNode **memory, Object *object, const Contents *contents);
// The last copy that was kept of `memory` is dropped. If it was the only one since the last write,
// the nodes may change in place again.
void memory_unshare(Store *store, const MemoryNode *memory);
// Holds what `yes` does where `condition` holds, and else what `no` does.
MemoryNode *memory_merge(Store *store, Term *condition, MemoryNode *yes, MemoryNode *no);
// Appends each Object that `after` holds other contents for.
void memory_changes(const MemoryNode *before, const MemoryNode *after, GPtrArray *objects);

static inline bool object_is_local(const Object *object) {
    return object->variable && object->variable->storage == STORAGE_LOCAL;
}

// What a struct that a launch passes by value holds; NULL for any other argument.
const Contents *launch_members(Analysis *analysis, const Launch *launch, int index);

// As contents_write, but a store into a part of a wider value leaves the other parts written.
const Contents *contents_store(Store *store, const Contents *contents, Cell part);
