#include "lint/analysis/eval/place.h"

#include "lint/analysis/eval/synchronisation.h"
#include "lint/analysis/eval/tracing.h"
#include "lint/analysis/eval/unset_values.h"

enum { MOST_CELLS = 260, MOST_TABLE_ENTRIES = 16 };

const Contents *contents_of(const Walk *walk, const Object *object) {
    const Contents *contents = memory_get(walk->state.memory, object);
    return contents ? contents : object->initial;
}

void set_contents(Walk *walk, Object *object, const Contents *contents) {
    memory_set(&walk->store, &walk->state.memory, object, contents);
}

bool is_communal(const Walk *walk, const Object *object) {
    return walk->run && object->space != SPACE_THREAD;
}

static Term *sized(const Walk *walk, Term *value) {
    return walk->run ? substitute(walk->run->sizes, value) : value;
}

// The first thread's count of barriers. Threads that are not known to diverge all share it.
static Term *block_phase(Walk *walk) {
    Term *phase = phase_of(walk, SCOPE_BLOCK);
    for (int axis = 0; axis < 3 && (phase->traits & TRAIT_THREAD); axis++)
        phase = term_replace(walk->terms, phase, walk->run->thread[axis], walk->terms->zero);
    return phase;
}

// Each block has its own shared memory, which may change at every barrier.
static Term *communal_background(Walk *walk, Object *object, const IrType *type) {
    static const char key = 0;
    Analysis *analysis = walk->analysis;
    Term *version = g_hash_table_lookup(walk->versions, object);
    Term *args[5] = {version ? version
                     : object->base->traits & TRAIT_PLACEHOLDER
                         ? object->base
                         : term_constant(walk->terms, object->id)};
    int count = 1;
    if (object->space == SPACE_SHARED) {
        for (int axis = 0; axis < 3; axis++)
            args[count++] = walk->run->block_index[axis];
        args[count++] = block_phase(walk);
    }
    bool is_flag = type->is_volatile && object->space != SPACE_SHARED;
    return unknown_function(analysis, &key, &type_size, TRAIT_DATA | (is_flag ? TRAIT_TICKET : 0),
                            args, count);
}

// Looks a symbolic offset up in a small table: any of pointers, or a whole one of integers.
static Term *read_table(Walk *walk, const Contents *contents, Term *offset, const IrType *type,
                        Term *otherwise) {
    Terms *terms = walk->terms;
    const Cell *matches[MOST_TABLE_ENTRIES];
    int count = 0;
    int64_t gaps = offset->high / 2 - offset->low / 2 < INT32_MAX
                       ? (offset->high - offset->low) / term_common_factor(offset)
                       : INT32_MAX;
    if (type->kind == TYPE_FLOAT ||
        (type->kind != TYPE_POINTER && gaps >= MIN(contents->count, MOST_TABLE_ENTRIES)))
        return otherwise;
    for (int i = 0; i < contents->count && count < MOST_TABLE_ENTRIES; i++) {
        const Cell *cell = &contents->cells[i];
        if (cell->type->kind == type->kind && cell->type->size == type->size &&
            !term_is_false(term_eq(terms, offset, term_constant(terms, cell->offset))))
            matches[count++] = cell;
    }
    bool is_whole = count > 0 && gaps < count;
    if (!is_whole && type->kind != TYPE_POINTER)
        return otherwise;
    Term *value = is_whole ? sized(walk, matches[--count]->value) : otherwise;
    while (count-- > 0)
        value =
            term_choice(terms, term_eq(terms, offset, term_constant(terms, matches[count]->offset)),
                        sized(walk, matches[count]->value), value);
    return value;
}

static Term *private_background(Walk *walk, const Contents *contents) {
    static const char key = 0;
    enum { LONGEST_CHAIN = 16 };
    Term *source = contents->background;
    // A term for each cell of a large tile, at each of its stores, would fill the memory.
    if (walk->run && contents->count > LONGEST_CHAIN) {
        g_autofree Term **values = g_new(Term *, contents->count);
        for (int i = 0; i < contents->count; i++)
            values[i] = contents->cells[i].value;
        Term *all = unknown_function(walk->analysis, &key, &type_size, TRAIT_GUESS, values,
                                     contents->count);
        return unknown_function(walk->analysis, &key, &type_size, TRAIT_GUESS,
                                (Term *[]){source, all}, 2);
    }
    for (int i = 0; i < contents->count && (walk->run || i == 0); i++)
        source = unknown_function(walk->analysis, &key, &type_size,
                                  walk->run ? TRAIT_GUESS : TRAIT_OPAQUE,
                                  (Term *[]){source, contents->cells[i].value}, 2);
    return source;
}

static Term *read_target(Walk *walk, const Target *target, const IrType *type) {
    Analysis *analysis = walk->analysis;
    Object *object = target->object;
    const Contents *contents = contents_of(walk, object);
    bool is_fixed = term_is_constant(target->offset);
    if (!is_communal(walk, object)) {
        if (is_fixed)
            return contents_read(analysis, contents, target->offset->value, type);
        return read_table(
            walk, contents, target->offset, type,
            background_read(analysis, private_background(walk, contents), target->offset, type));
    }
    bool is_intact = !g_hash_table_contains(walk->versions, object) && !type->is_volatile;
    const Cell *cell =
        is_intact && is_fixed ? contents_cell(contents, target->offset->value, type) : NULL;
    if (cell)
        return sized(walk, cell->value);
    Term *loaded =
        background_read(analysis, communal_background(walk, object, type), target->offset, type);
    return is_intact && !is_fixed ? read_table(walk, contents, target->offset, type, loaded)
                                  : loaded;
}

Term *place_load(Walk *walk, Term *address, const IrType *type, const IrExpr *at) {
    Targets targets;
    pointer_targets(walk, address, &targets);
    if (at)
        record_access(walk, ACCESS_READ, address, type->size, NULL, at);
    if (at && walk->trace)
        accumulator_read(walk, address, at->span);
    Term *traced = walk->trace ? trace_load(walk, address, type) : NULL;
    if (traced)
        return traced;
    // In a trace, the addresses of shared memory are numbers.
    if (targets.count == 0)
        return unknown_value(walk->analysis, type,
                             walk->trace ? TRAIT_DATA | TRAIT_REAL : TRAIT_GUESS, &address, 1);
    Term *value = read_target(walk, &targets.items[targets.count - 1], type);
    for (int i = targets.count - 1; i-- > 0;)
        value = term_choice(walk->terms, targets.items[i].condition,
                            read_target(walk, &targets.items[i], type), value);
    const IrVariable *holder = targets.items[0].object->variable;
    if (type->kind == TYPE_POINTER && holder && holder->storage == STORAGE_GLOBAL &&
        value->kind == TERM_SYMBOL && value->count)
        g_hash_table_add(walk->analysis->held_by_globals, value);
    value = state_refine(walk, value);
    return type->kind == TYPE_INT ? convert(walk, value, type, type) : value;
}

static void forget_range(Walk *walk, const Target *target, Term *bytes, Term *cause,
                         bool keeps_pointers) {
    static const char key = 0;
    Object *object = target->object;
    if (is_communal(walk, object)) {
        Term *version = unknown_value(walk->analysis, &type_size, TRAIT_DATA, NULL, 0);
        ((Symbol *)version->symbol)->owner = object;
        g_hash_table_insert(walk->versions, object, version);
        return;
    }
    const Contents *contents = contents_of(walk, object);
    // An index that is not known is presumed not to reach back before its array.
    int64_t low = target->offset->low >= 0 ? target->offset->low : term_offset(target->offset);
    int64_t high = bytes ? term_add(walk->terms, target->offset, bytes)->high : TERM_UNBOUNDED;
    Term *background =
        walk->run ? unknown_function(walk->analysis, &key, &type_size, TRAIT_GUESS,
                                     (Term *[]){private_background(walk, contents), target->offset,
                                                cause ? cause : walk->terms->zero},
                                     3)
                  : unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0);
    set_contents(walk, object,
                 contents_forget(walk->store.arena, contents, bytes ? low : -TERM_UNBOUNDED, high,
                                 keeps_pointers, background));
}

static bool holds_pointers(const Contents *contents) {
    for (int i = 0; i < contents->count; i++)
        if (contents->cells[i].type->kind == TYPE_POINTER)
            return true;
    return false;
}

// A full struct forgets the quarter that is farthest from the store. Else it might lose a flag that
// has just been set, and keep the pointer that the flag describes.
static void make_room(Walk *walk, const Target *target) {
    const Contents *contents = contents_of(walk, target->object);
    if (walk->run || contents->count < MOST_CELLS || !term_is_constant(target->offset) ||
        !holds_pointers(contents))
        return;
    const Cell *cells = contents->cells;
    int middle = contents->count / 2, quarter = middle / 2;
    bool is_early = target->offset->value < cells[middle].offset;
    set_contents(walk, target->object,
                 contents_forget(walk->store.arena, contents,
                                 is_early ? cells[middle + quarter].offset : -TERM_UNBOUNDED,
                                 is_early ? TERM_UNBOUNDED : cells[quarter].offset, false,
                                 unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0)));
}

void place_store(Walk *walk, Term *address, const IrType *type, Term *value, const IrExpr *at) {
    Targets targets;
    pointer_targets(walk, address, &targets);
    if (at)
        record_access(walk, ACCESS_WRITE, address, type->size, value, at);
    for (int i = 0; i < targets.count; i++) {
        const Target *target = &targets.items[i];
        make_room(walk, target);
        const Contents *contents = contents_of(walk, target->object);
        bool is_tracked = !is_communal(walk, target->object) && term_is_constant(target->offset) &&
                          ABS(target->offset->low) < TERM_UNBOUNDED && contents->count < MOST_CELLS;
        if (is_tracked) {
            Cell cell = {target->offset->value, type, value};
            if (targets.count > 1)
                cell.value =
                    term_choice(walk->terms, target->condition, value,
                                contents_read(walk->analysis, contents, cell.offset, type));
            set_contents(walk, target->object, contents_store(&walk->store, contents, cell));
        } else {
            // A table's known pointers stay, as samples of what it holds.
            forget_range(walk, target, term_constant(walk->terms, type->size), value,
                         !term_is_constant(target->offset));
        }
        // A loop that fills a table of pointers matters as one that calls CUDA does.
        walk->cuda_calls +=
            type->kind == TYPE_POINTER && !is_tracked && target->object->space != SPACE_UNKNOWN;
        if (type->kind == TYPE_POINTER && (!is_tracked || target->object->space == SPACE_UNKNOWN))
            record_escape(walk, value, false, false, at ? at->span : (Span){0});
        else if (type->kind == TYPE_POINTER && walk->host && !object_is_local(target->object))
            expose_new_struct(walk, value);
    }
}

void place_forget(Walk *walk, Term *address, Term *bytes, Term *cause) {
    Targets targets;
    pointer_targets(walk, address, &targets);
    for (int i = 0; i < targets.count; i++)
        forget_range(walk, &targets.items[i], bytes, cause, false);
}

void place_zero(Walk *walk, Term *address, Term *bytes) {
    Pointer to = pointer_resolve(walk, address, NULL);
    if (to.object && !is_communal(walk, to.object) && to.offset == walk->terms->zero &&
        to.object->size == bytes)
        set_contents(walk, to.object, contents_new(walk->store.arena, walk->terms->zero));
    else
        place_forget(walk, address, bytes, NULL);
}
