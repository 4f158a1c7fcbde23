#include "lint/analysis/memory/analysis.h"

#include "lint/analysis/memory/contents.h"

// High enough that a pointer which drifts is still not null.
#define LOWEST_ADDRESS (INT64_C(1) << 36)
#define HIGHEST_ADDRESS (INT64_C(1) << 47)

const IrType type_int = {.kind = TYPE_INT, .spelling = "int", .size = 4, .is_signed = true};
const IrType type_size = {.kind = TYPE_INT, .spelling = "long", .size = 8, .is_signed = true};
static const IrType type_void = {.kind = TYPE_VOID, .spelling = "void"};
const IrType type_pointer = {
    .kind = TYPE_POINTER, .spelling = "void *", .size = 8, .element = &type_void};

static GHashTable *table_by_name(Arena *arena) {
    return arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                       (GDestroyNotify)g_hash_table_unref);
}

Analysis *analysis_new(const IrUnit *unit, const AnalysisOptions *options, Coverage *coverage) {
    Arena *arena = arena_new();
    Analysis *analysis = ARENA_NEW(arena, Analysis);
    *analysis = (Analysis){.arena = arena,
                           .terms = terms_new(arena),
                           .unit = unit,
                           .options = options,
                           .coverage = coverage,
                           .variables = {arena_table(arena), arena_table(arena)},
                           .unset_locals = arena_table(arena),
                           .globals = table_by_name(arena),
                           .pointees = arena_table(arena),
                           .functions = arena_table(arena),
                           .stand_ins = arena_table(arena),
                           .memos = arena_table(arena),
                           .models = arena_table(arena),
                           .roles = arena_table(arena),
                           .device_globals = arena_list(arena),
                           .functor_kernels = arena_table(arena),
                           .narrowed = arena_table(arena),
                           .held_by_globals = arena_table(arena),
                           .names = arena_table(arena),
                           .too_heavy = arena_table(arena),
                           .passed_over = arena_table(arena),
                           .entered = arena_table(arena),
                           .definitions = table_by_name(arena)};
    analysis->solver = solver_new(analysis->terms);
    analysis->unknown_syncs = symbol_new(analysis->terms, TRAIT_GUESS, 1, INT16_MAX, NULL);
    analysis->phases = object_new(analysis, SPACE_THREAD, NULL, NULL, (Span){0});
    analysis->phases->initial = contents_new(arena, analysis->terms->zero);
    for (guint i = 0; i < unit->functions->len; i++) {
        IrFunction *function = unit->functions->pdata[i];
        if (function->body && function->identity)
            g_hash_table_insert(analysis->definitions, (void *)function->identity, function);
    }
    return analysis;
}

void analysis_free(Analysis *analysis) {
    arena_free(analysis->arena);
}

bool presume(Analysis *analysis, Verdict presumption, Span span) {
    Coverage *coverage = analysis->coverage;
    for (guint i = coverage->presumed->len; i-- > 0;) {
        const Presumed *known = coverage->presumed->pdata[i];
        if (known->verdict == presumption && span_same_start(known->span, span))
            return true;
    }
    g_ptr_array_add(coverage->presumed,
                    arena_copy(coverage->arena, &(Presumed){span, presumption}, sizeof(Presumed)));
    return true;
}

static Object *object_with_base(Analysis *analysis, Term *base, unsigned content_traits) {
    Object *object = ARENA_NEW(analysis->arena, Object);
    object->id = analysis->object_count++;
    object->base = base;
    // What a loop reads through a moving pointer changes with that pointer.
    object->initial =
        contents_new(analysis->arena, unknown_value(analysis, &type_size, content_traits, &base,
                                                    (base->traits & TRAIT_PLACEHOLDER) != 0));
    return object;
}

Object *object_new(Analysis *analysis, Space space, Term *size, const char *name, Span span) {
    Symbol *symbol =
        symbol_new(analysis->terms, TRAIT_ADDRESS, LOWEST_ADDRESS, HIGHEST_ADDRESS, name);
    Object *object = object_with_base(analysis, term_apply(analysis->terms, symbol, NULL, 0),
                                      space == SPACE_THREAD ? TRAIT_GUESS : TRAIT_OPAQUE);
    symbol->owner = object;
    object->space = space;
    object->size = size;
    object->name = name;
    object->span = span;
    return object;
}

GHashTable *analysis_memo(const Analysis *analysis, const Memo *memo) {
    GHashTable *table = g_hash_table_lookup(analysis->memos, memo);
    if (!table)
        g_hash_table_insert(analysis->memos, (void *)memo, table = arena_table(analysis->arena));
    return table;
}

Object *object_at(Analysis *analysis, Term *part) {
    if (part->kind != TERM_SYMBOL || !(part->symbol->traits & TRAIT_ADDRESS))
        return NULL;
    if (part->symbol->owner)
        return part->symbol->owner;
    bool is_indirect = part->traits & TRAITS_VARYING;
    const void *key = is_indirect ? (const void *)part->symbol : part;
    Object *object = g_hash_table_lookup(analysis->pointees, key);
    if (!object) {
        bool is_given = (part->traits & TRAITS_UNCERTAIN) == (TRAIT_ADDRESS | TRAIT_PARAMETER);
        object = object_with_base(analysis, part, is_given ? TRAIT_PARAMETER : TRAIT_OPAQUE);
        object->is_indirect = is_indirect;
        object->name = part->symbol->name;
        g_hash_table_insert(analysis->pointees, (void *)key, object);
    }
    return object;
}

static Symbol *symbol_of_type(Analysis *analysis, const IrType *type, unsigned traits) {
    int64_t low = -TERM_UNBOUNDED, high = TERM_UNBOUNDED;
    if (type->kind == TYPE_BOOL || type->kind == TYPE_POINTER) {
        low = 0;
        high = type->kind == TYPE_BOOL ? 1 : HIGHEST_ADDRESS;
    } else if (type->kind == TYPE_INT && type->size > 0 && type->size < 8) {
        int64_t values = INT64_C(1) << (type->size * 8);
        low = type->is_signed ? -values / 2 : 0;
        high = low + values - 1;
    } else if (type->kind == TYPE_INT && !type->is_signed) {
        low = 0;
    }
    return symbol_new(analysis->terms, traits | (type->kind == TYPE_POINTER ? TRAIT_ADDRESS : 0),
                      low, high, NULL);
}

Term *unknown_value(Analysis *analysis, const IrType *type, unsigned traits, Term *const *args,
                    int count) {
    return term_apply(analysis->terms, symbol_of_type(analysis, type, traits), args, count);
}

typedef struct StandIn {
    const IrType *type;
    unsigned traits;
    const Symbol *symbol;
    struct StandIn *next;
} StandIn;

Term *unknown_function(Analysis *analysis, const void *key, const IrType *type, unsigned traits,
                       Term *const *args, int count) {
    StandIn *first = g_hash_table_lookup(analysis->stand_ins, key), *found = first;
    while (found && (found->traits != traits || found->type->kind != type->kind ||
                     found->type->size != type->size || found->type->is_signed != type->is_signed))
        found = found->next;
    if (!found) {
        found = ARENA_NEW(analysis->arena, StandIn);
        *found = (StandIn){type, traits, symbol_of_type(analysis, type, traits), first};
        g_hash_table_insert(analysis->stand_ins, (void *)key, found);
    }
    return term_apply(analysis->terms, found->symbol, args, count);
}

const char *value_name(const Analysis *analysis, const Term *value) {
    return value->symbol && value->symbol->name ? value->symbol->name
                                                : g_hash_table_lookup(analysis->names, value);
}

// A function's address is a symbol with no traits, which owns the function.
Term *function_address(Analysis *analysis, const IrFunction *function) {
    Term *address = g_hash_table_lookup(analysis->functions, function);
    if (!address) {
        Symbol *symbol = symbol_new(analysis->terms, 0, 1, HIGHEST_ADDRESS, function->name);
        symbol->owner = (void *)function;
        g_hash_table_add(analysis->passed_over, (void *)function);
        address = term_apply(analysis->terms, symbol, NULL, 0);
        g_hash_table_insert(analysis->functions, (void *)function, address);
    }
    return address;
}

const IrFunction *function_at(Analysis *analysis, const Term *address) {
    const void *owner = address->symbol ? address->symbol->owner : NULL;
    return owner && g_hash_table_lookup(analysis->functions, owner) == address ? owner : NULL;
}

// Another file's function may have a body for each side, under `#ifdef __CUDA_ARCH__`.
static const IrFunction *as_the_host_sees_it(Analysis *analysis, const IrFunction *function) {
    static Memo host_side_memo;
    GHashTable *known = analysis_memo(analysis, &host_side_memo);
    const IrFunction *twin = g_hash_table_lookup(known, function);
    const GPtrArray *all = function->unit->host_pass->functions;
    for (guint i = 0; !twin && i < all->len; i++) {
        const IrFunction *other = all->pdata[i];
        twin = other->body && g_strcmp0(other->identity, function->identity) == 0 ? other : NULL;
    }
    twin = twin ? twin : function;
    g_hash_table_insert(known, (void *)function, (void *)twin);
    return twin;
}

const IrFunction *function_definition(Analysis *analysis, const IrFunction *function,
                                      bool on_device) {
    const AnalysisOptions *options = analysis->options;
    const IrFunction *found = NULL;
    if (function->is_library || !function->identity)
        return function;
    if (on_device && function->unit == analysis->unit->host_pass)
        found = g_hash_table_lookup(analysis->definitions, function->identity);
    if (!found && !function->body && options->find_function)
        found = options->find_function(options->context, function->unit, function->identity);
    if (found && !on_device && found->is_host && found->unit->host_pass)
        found = as_the_host_sees_it(analysis, found);
    return found ? found : function;
}

const CallModel *function_model(Analysis *analysis, const IrFunction *function) {
    void *model = NULL;
    if (!function->body &&
        !g_hash_table_lookup_extended(analysis->models, function, NULL, &model)) {
        model = function->is_library ? (void *)call_model(function->name) : NULL;
        g_hash_table_insert(analysis->models, (void *)function, model);
    }
    return model;
}

FunctionRole function_role(Analysis *analysis, const IrFunction *function) {
    const AnalysisOptions *options = analysis->options;
    void *role = NULL;
    if (options->role_of && !g_hash_table_lookup_extended(analysis->roles, function, NULL, &role)) {
        role = GINT_TO_POINTER(options->role_of(options->context, function->name));
        g_hash_table_insert(analysis->roles, (void *)function, role);
    }
    return (FunctionRole)GPOINTER_TO_INT(role);
}
