// Reading and writing memory through pointers.
#pragma once

#include "lint/analysis/eval/walk.h"

enum { MOST_TARGETS = 24 };

// One object that a pointer may point into.
typedef struct {
    Object *object;
    Term *offset;
    Term *condition;
} Target;

typedef struct {
    int count;
    Target items[MOST_TARGETS];
} Targets;

// pointer_targets.c
void pointer_targets(Walk *walk, Term *pointer, Targets *targets);
// if (!kept) kept = allocate();
// Whether the target is such a first allocation, and the only other one is what was kept.
bool is_first_use(Terms *terms, const Targets *targets, int index);
// `source` is the expression that gave the pointer, for its name; it may be NULL.
Pointer pointer_resolve(Walk *walk, Term *pointer, const IrExpr *source);
const char *pointer_name(const IrExpr *source);
// The device variable that the runtime's symbol calls take a host address to mean.
Term *pointer_to_symbol(Walk *walk, Term *pointer);
// When a pointer with one target points to it, rather than nowhere.
Term *pointer_is_set(Walk *walk, Term *pointer);
// Adds the objects that `value` points to, and those that they point to in turn.
void pointer_reachable(Walk *walk, Term *value, GPtrArray *objects);

// place.c. `at` is the expression that makes the access, or NULL for the evaluator's own.
const Contents *contents_of(const Walk *walk, const Object *object);
void set_contents(Walk *walk, Object *object, const Contents *contents);
// Whether other threads can see the object, so that the walk cannot know what it holds.
bool is_communal(const Walk *walk, const Object *object);
Term *place_load(Walk *walk, Term *address, const IrType *type, const IrExpr *at);
void place_store(Walk *walk, Term *address, const IrType *type, Term *value, const IrExpr *at);
// Makes `bytes` at the address unknown, or with NULL the whole object.
void place_forget(Walk *walk, Term *address, Term *bytes, Term *cause);
void place_zero(Walk *walk, Term *address, Term *bytes);

// struct_copy.c
void place_copy(Walk *walk, Term *to, Term *from, const IrType *type, const IrExpr *at);
void place_copy_bytes(Walk *walk, Term *to, Term *from, Term *bytes);
// One term that depends on all that the struct at `address` holds.
Term *place_summary(Walk *walk, Term *address, const IrType *type);

// recording.c
// The access as a fact of the kernel or as an event of the host.
void record_access(Walk *walk, AccessKind kind, Term *address, int64_t size, Term *value,
                   const IrExpr *at);
// Returns the event to fill in further; while nothing is recorded, one that goes nowhere.
Event *record_event(Walk *walk, EventKind kind, Span span);
// The event is about an object that its pointer points to only where `is_set` holds.
void event_needs_pointer(Walk *walk, Event *event, Term *is_set);
void record_written(Walk *walk, Object *object, Span span);
// Hands what `value` points to to code that is out of sight.
void record_escape(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span);
void record_unchecked(Walk *walk, const char *why, Span span);
