#include "lint/analysis/eval/unset_values.h"

enum { UNSET_TRAITS = TRAIT_GUESS | TRAIT_OPAQUE | TRAIT_COLLECTIVE, MOST_SOURCES = 6 };

// The arguments of what a loop carries with no closed form.
enum { CARRIED_COUNTER, CARRIED_FIRST, CARRIED_NEXT, CARRIED_COUNT };

static bool always_keeps(Terms *terms, Term *next, Term *garbage) {
    if (next->kind == TERM_CHOICE)
        return always_keeps(terms, next->args[1], garbage) &&
               always_keeps(terms, next->args[2], garbage);
    return term_contains(terms, next, garbage);
}

// When the value is what the variable held at its declaration: in the first iteration of each loop.
static Term *is_garbage(Terms *terms, Term *value, Term *garbage, bool is_load) {
    if (value == garbage)
        return terms->one;
    for (int i = 0; value->kind == TERM_SUM && i < value->count; i++)
        if (value->args[i]->traits & TRAIT_GUESS)
            return is_garbage(terms, value->args[i], garbage, is_load);
    if (value->kind != TERM_SYMBOL)
        return terms->zero;
    // A load is of a background at an offset. A background may have a known cell folded into it.
    if (value->count == 2)
        return term_and(terms, is_garbage(terms, value->args[0], garbage, false),
                        is_load ? terms->one : is_garbage(terms, value->args[1], garbage, true));
    if (value->count != CARRIED_COUNT || !(value->args[CARRIED_COUNTER]->traits & TRAIT_COUNTER) ||
        !always_keeps(terms, value->args[CARRIED_NEXT], garbage))
        return terms->zero;
    return term_and(terms, term_eq(terms, value->args[CARRIED_COUNTER], terms->zero),
                    is_garbage(terms, value->args[CARRIED_FIRST], garbage, is_load));
}

static bool is_carried(const Term *value) {
    return value->kind == TERM_SYMBOL && value->symbol->traits == TRAIT_GUESS &&
           value->count == CARRIED_COUNT;
}

// What a test comes to in the iterations that `when` has fixed as the first.
static Term *in_first_iterations(Terms *terms, Term *test, Term *when) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, test, TRAIT_COUNTER);
    g_autoptr(Substitution) first = substitution_new(terms);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        Term *counter = is_carried(piece) ? piece->args[CARRIED_COUNTER] : piece;
        if (counter->kind == TERM_SYMBOL && !counter->count &&
            term_has_conjunct(when, term_eq(terms, counter, terms->zero)))
            substitution_bind(first, piece,
                              piece == counter ? terms->zero : piece->args[CARRIED_FIRST]);
    }
    return substitute(first, test);
}

static void add_source(Walk *walk, GPtrArray **sources, Unset source) {
    if (term_is_false(source.when))
        return;
    if (!*sources)
        *sources = arena_list(walk->store.arena);
    for (guint i = 0; i < (*sources)->len; i++) {
        Unset *known = (*sources)->pdata[i];
        if (span_same_start(known->span, source.span) && known->is_fresh == source.is_fresh &&
            known->choice == source.choice) {
            known->when = term_or(walk->terms, known->when, source.when);
            return;
        }
    }
    if ((*sources)->len < MOST_SOURCES)
        g_ptr_array_add(*sources, arena_copy(walk->store.arena, &source, sizeof source));
}

// int last = -1; float least = FLT_MAX; // data is not expected to equal or pass such a start
static bool compares_with_sentinel(const Term *test) {
    enum { LARGEST_ORDINARY = 1 << 20 };
    Term *value = test->args[0];
    for (int i = 0; value->kind == TERM_REAL_OP && i < value->count; i++)
        if (value->args[i]->kind == TERM_REAL && !(ABS(value->args[i]->real) < LARGEST_ORDINARY))
            return true;
    return ABS(term_offset(value)) >= LARGEST_ORDINARY ||
           (test->kind == TERM_ZERO && term_offset(value) > 0);
}

// if (!load(path, &width)) warn(); // unseen code is presumed to succeed
static bool tests_unseen_result(Terms *terms, Term *test) {
    g_autoptr(GPtrArray) results = term_symbols(terms, test, TRAIT_OPAQUE | TRAIT_GUESS);
    for (guint i = 0; i < results->len; i++)
        if (!is_carried(results->pdata[i]) || !(test->traits & TRAIT_DATA))
            return true;
    return false;
}

// Adds the source as it is where `test` holds too. An order among sizes and indices may hold, so
// long as no size is zero. Any other test may go either way, or the code would not make it; but two
// may be tied, as the modes of `if (mode == 0) ... else if (mode == 1)` are.
static void add_under(Walk *walk, GPtrArray **sources, Unset source, Term *test) {
    Terms *terms = walk->terms;
    for (int i = 0; test->kind == TERM_OR && i < test->count; i++)
        add_under(walk, sources, source, test->args[i]);
    if (test->kind == TERM_OR)
        return;
    for (int i = 0; i < term_conjunct_count(test); i++) {
        Term *part = term_conjunct(test, i);
        unsigned unknowns = part->traits & TRAITS_UNCERTAIN;
        if (part->kind == TERM_AT_MOST_ZERO && !(unknowns & ~TRAITS_FREE)) {
            g_autoptr(GPtrArray) sizes = term_symbols(terms, part, TRAITS_FREE);
            for (guint j = 0; j < sizes->len; j++)
                source.when =
                    term_and(terms, source.when, term_lt(terms, terms->one, sizes->pdata[j]));
        } else if (unknowns) {
            if ((source.choice && source.choice != part) || part->kind == TERM_OR ||
                (unknowns & (TRAIT_COLLECTIVE | TRAIT_TICKET)) || compares_with_sentinel(part) ||
                tests_unseen_result(terms, part)) {
                presume(walk->analysis, PRESUMED_SOME_PATH_SETS, source.span);
                return;
            }
            source.choice = part;
        }
    }
    source.when = term_and(terms, source.when, test);
    add_source(walk, sources, source);
}

static bool is_addition(const Term *value) {
    return value->kind == TERM_SUM || (value->kind == TERM_REAL_OP && value->value == REAL_ADD);
}

static bool is_conversion(const Term *value) {
    return value->kind == TERM_WRAP ||
           (value->kind == TERM_REAL_OP &&
            (value->value == REAL_FROM_INT || value->value == REAL_TO_INT));
}

// `test` is the arm of a choice that the operand is; else NULL.
static void inherit(Walk *walk, GPtrArray **sources, const Term *value, Term *operand, Term *test) {
    const GPtrArray *own = unset_sources(walk, operand);
    for (guint i = 0; own && i < own->len; i++) {
        Unset source = *(const Unset *)own->pdata[i];
        // A call that is given a struct may ignore some of its members.
        if ((value->kind == TERM_SYMBOL && !is_carried(value) && source.variable &&
             source.variable->variable->type->kind == TYPE_STRUCT) ||
            (source.is_fresh && is_addition(value) &&
             presume(walk->analysis, PRESUMED_ABSENT_LANES_ADD_ZERO, source.span)))
            continue;
        source.is_fresh &= test || is_conversion(value);
        if (is_carried(value))
            source.when =
                term_and(walk->terms, source.when,
                         term_eq(walk->terms, value->args[CARRIED_COUNTER], walk->terms->zero));
        if (test)
            add_under(walk, sources, source, in_first_iterations(walk->terms, test, source.when));
        else
            add_source(walk, sources, source);
    }
}

// A load is of a background at an offset.
static const Object *unset_local(const Walk *walk, const Term *load) {
    const Object *local =
        load->count == 2 ? g_hash_table_lookup(walk->analysis->unset_locals, load->args[0]) : NULL;
    const HostWalk *host = walk->run ? walk->run->host : walk->host;
    if (!local || !local->name || local->variable->type->is_const || load->args[1]->high < 0 ||
        load->args[1]->low >= local->variable->type->size)
        return NULL;
    // The host's pointers are for `host-pointer` to report.
    return local->space == SPACE_THREAD || (host && !(load->traits & TRAIT_ADDRESS) &&
                                            !g_hash_table_contains(host->exposed_locals, local))
               ? local
               : NULL;
}

// Masks and shifts may drop the bits that are unset.
static bool needs_all_operands(const Term *value) {
    for (int i = 0; value->kind == TERM_SUM && i < value->count; i++)
        if (value->args[i]->kind == TERM_BIT_AND || value->args[i]->kind == TERM_MOD)
            return false;
    return value->kind == TERM_SYMBOL ? value->symbol->traits == TRAIT_REAL
                                      : value->kind != TERM_DIV && value->kind != TERM_MOD &&
                                            value->kind != TERM_BIT_AND &&
                                            value->kind != TERM_AND && value->kind != TERM_OR;
}

// for (...) most = max(most, a[k]); // the first iteration computes from the garbage, as all will
static bool builds_on_garbage(Walk *walk, const Term *carried) {
    Term *first = carried->args[CARRIED_FIRST], *next = carried->args[CARRIED_NEXT];
    const GPtrArray *sources = next != first ? unset_sources(walk, next) : NULL;
    return sources && term_is_true(((const Unset *)sources->pdata[0])->when) &&
           term_contains(walk->terms, next, first);
}

static GPtrArray *find_sources(Walk *walk, Term *value) {
    Terms *terms = walk->terms;
    GPtrArray *sources = NULL;
    const Object *local = value->kind == TERM_SYMBOL ? unset_local(walk, value) : NULL;
    if (local) {
        UnsetKind kind = !local->origin           ? UNSET_VARIABLE
                         : object_is_local(local) ? UNSET_MEMBER
                                                  : UNSET_ON_HEAP;
        add_source(walk, &sources,
                   (Unset){kind, local->name, local->span, local, .when = terms->one});
    } else if (value->kind == TERM_CHOICE) {
        inherit(walk, &sources, value, value->args[0], NULL);
        inherit(walk, &sources, value, value->args[1], value->args[0]);
        inherit(walk, &sources, value, value->args[2], term_not(terms, value->args[0]));
    } else if (needs_all_operands(value)) {
        for (int i = 0; i < value->count; i++)
            inherit(walk, &sources, value, value->args[i], NULL);
    } else if (is_carried(value) && builds_on_garbage(walk, value)) {
        inherit(walk, &sources, value->args[CARRIED_NEXT], value->args[CARRIED_FIRST], NULL);
    } else if (is_carried(value) && is_addition(value->args[CARRIED_NEXT]) &&
               value->args[CARRIED_NEXT]->args[0] == value->args[CARRIED_FIRST]) {
        // for (...) sum += weight * a[k]; // a sum keeps the garbage of its first iteration
        inherit(walk, &sources, value->args[CARRIED_NEXT], value->args[CARRIED_NEXT],
                term_lt(terms, terms->zero, value->args[CARRIED_COUNTER]));
    } else if (is_carried(value) && value->args[CARRIED_COUNTER]->kind == TERM_SYMBOL &&
               !value->args[CARRIED_COUNTER]->count) {
        inherit(walk, &sources, value, value->args[CARRIED_FIRST], NULL);
    }
    return sources;
}

const GPtrArray *unset_sources(Walk *walk, Term *value) {
    enum { DEEPEST_VALUE = 200 };
    void *sources = NULL;
    if ((value->traits & UNSET_TRAITS) && value->depth <= DEEPEST_VALUE &&
        !g_hash_table_lookup_extended(walk->unset_values, value, NULL, &sources)) {
        sources = find_sources(walk, value);
        g_hash_table_insert(walk->unset_values, value, sources);
    }
    return sources;
}

void mark_unset(Walk *walk, Term *result, Unset source) {
    GPtrArray *sources = g_hash_table_lookup(walk->unset_values, result);
    add_source(walk, &sources, source);
    g_hash_table_insert(walk->unset_values, result, sources);
}

// What is no variable gets one that stands for it in findings.
static void add_stand_in(Walk *walk, Term *garbage, const char *origin, IrVariable variable) {
    Arena *arena = walk->analysis->arena;
    Object stand_in = {.space = SPACE_HOST,
                       .name = variable.name,
                       .origin = origin,
                       .span = variable.span,
                       .variable = arena_copy(arena, &variable, sizeof variable)};
    if (!g_hash_table_contains(walk->analysis->unset_locals, garbage))
        g_hash_table_insert(walk->analysis->unset_locals, garbage,
                            arena_copy(arena, &stand_in, sizeof stand_in));
}

// Any function may set the members of what lasts.
void leave_struct_unset(Walk *walk, const Object *object, const IrType *type) {
    if (walk->host && !walk->is_setting_up && walk->frame->function &&
        !walk->frame->function->is_damaged && type->kind == TYPE_STRUCT && !type->library_name &&
        !type->is_broken && object->size == term_constant(walk->terms, type->size))
        add_stand_in(walk, object->initial->background, object->origin,
                     (IrVariable){type->spelling, type, object->span, .storage = STORAGE_GLOBAL});
}

Term *unset_member(Walk *walk, const IrField *field) {
    Term *garbage = unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0);
    add_stand_in(walk, garbage, "its class",
                 (IrVariable){field->name, field->type, field->sealed, .storage = STORAGE_LOCAL});
    return background_read(walk->analysis, garbage, walk->terms->zero, field->type);
}

void expose_local(Walk *walk, const Object *object) {
    void *local = walk->host && object ? g_hash_table_lookup(walk->analysis->unset_locals,
                                                             object->initial->background)
                                       : NULL;
    if (local)
        g_hash_table_add(walk->host->exposed_locals, local);
}

void expose_new_struct(Walk *walk, Term *pointer) {
    Targets targets;
    pointer_targets(walk, pointer, &targets);
    for (int i = 0; i < targets.count; i++)
        if (targets.items[i].object->origin)
            expose_local(walk, targets.items[i].object);
}

static void record_use(Walk *walk, Unset source, Sink sink, Term *path, Span span) {
    Terms *terms = walk->terms;
    UnsetUse use = {source,
                    sink,
                    {.offset = terms->zero,
                     .guard = in_first_iterations(terms, path, source.when),
                     .presumed = walk->presumed,
                     .span = span,
                     .calls = walk->frame->calls}};
    // A statement that did not parse may be a macro that sets any variable in sight.
    bool is_whole = !walk->frame->function || !walk->frame->function->is_damaged;
    if (is_whole && !term_is_false(term_and(terms, use.access.guard, source.when)))
        g_ptr_array_add(walk->run ? walk->run->unset_uses : walk->host->unset_uses,
                        arena_copy(walk->store.arena, &use, sizeof use));
}

static void note_use(Walk *walk, Term *value, Sink sink, Term *path, Span span) {
    const GPtrArray *sources = unset_sources(walk, value);
    for (guint i = 0; sources && i < sources->len; i++)
        record_use(walk, *(const Unset *)sources->pdata[i], sink,
                   sink == SINK_CONDITION ? term_replace(walk->terms, path, value, walk->terms->one)
                                          : path,
                   span);
}

void note_unset_use(Walk *walk, Term *value, Sink sink, Span span) {
    if ((walk->host || walk->run) && !walk->trace && walk_is_recording(walk))
        note_use(walk, value, sink, walk->state.path, span);
}

void note_unset_access(Walk *walk, const Access *access, bool stores_scalar) {
    if (walk->trace)
        return;
    note_use(walk, access->offset, SINK_ADDRESS, access->guard, access->span);
    // Moving garbage into shared memory is not yet using it.
    if (access->kind == ACCESS_READ ||
        (access->object->space == SPACE_SHARED && access->kind != ACCESS_ATOMIC))
        return;
    if (access->value && stores_scalar)
        note_use(walk, access->value, SINK_STORE, access->guard, access->span);
    for (int i = 0; i < term_conjunct_count(access->guard); i++)
        note_use(walk, term_conjunct(access->guard, i), SINK_CONDITION, access->guard,
                 access->span);
}

void note_unset_update(Walk *walk, Term *address, Term *old, const IrExpr *update) {
    // Flags may be set bit by bit.
    if (!walk->run || walk->trace || !walk_is_recording(walk) ||
        !op_is_basic_arithmetic(update->op) || !(old->traits & TRAIT_GUESS))
        return;
    const Object *object = pointer_resolve(walk, address, NULL).object;
    if (object && object_is_local(object) && object->space == SPACE_THREAD && object->name)
        record_use(walk,
                   (Unset){UNSET_VARIABLE, object->name, object->span, object,
                           .when = is_garbage(walk->terms, old, object->initial->background, true)},
                   SINK_UPDATE, walk->state.path, update->span);
}
