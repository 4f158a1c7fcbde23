#include "lint/analysis/driver/launch_fingerprint.h"

#include "lint/analysis/memory/contents.h"

typedef struct {
    Analysis *analysis;
    const Launch *launch;
    GHashTable *numbers; // terms and symbols, by when they were first met
    GPtrArray *objects;
    uint64_t hash, unknowns;
} Fingerprint;

static void add(Fingerprint *print, uint64_t value) {
    print->hash = (print->hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    print->hash ^= print->hash >> 31;
}

static bool is_new(Fingerprint *print, const void *thing) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(print->numbers, thing));
    add(print, number);
    if (!number)
        g_hash_table_insert(print->numbers, (void *)thing,
                            GUINT_TO_POINTER(g_hash_table_size(print->numbers) + 1));
    return !number;
}

static void add_term(Fingerprint *print, Term *term);

// Of a floating-point value, only whether it is zero commonly steers a kernel.
static void add_value(Fingerprint *print, Term *value, const IrType *type) {
    if (type->kind == TYPE_FLOAT)
        add(print, value->kind == TERM_REAL ? value->real == 0 : 2);
    else
        add_term(print, value);
}

static void add_object(Fingerprint *print, Object *object) {
    if (!is_new(print, object))
        return;
    g_ptr_array_add(print->objects, object);
    add(print, object->space);
    add(print, object->starts_unset);
    add(print, object->variable && !object_is_local(object) ? (uintptr_t)object : 0);
    add_term(print, object->size);
    add_term(print, object->row_bytes);
    const Contents *contents = memory_get(print->launch->memory, object);
    for (int i = 0; contents && i < contents->count; i++) {
        add(print, (uint64_t)contents->cells[i].offset);
        add_value(print, contents->cells[i].value, contents->cells[i].type);
    }
}

static void add_term(Fingerprint *print, Term *term) {
    if (!term || !is_new(print, term))
        return;
    add(print, term->kind);
    add(print, (uint64_t)term->value);
    if (term->symbol && is_new(print, term->symbol)) {
        add(print, term->symbol->traits ? term->symbol->traits : (uintptr_t)term->symbol);
        add(print, (uint64_t)term->low ^ (uint64_t)term->high << 1);
        if (term->traits & TRAITS_UNCERTAIN & ~(TRAIT_ADDRESS | TRAIT_PITCH))
            print->unknowns = print->unknowns * 31 + term->id;
    }
    Object *object = object_at(print->analysis, term);
    if (object)
        add_object(print, object);
    for (int i = 0; i < term->count; i++) {
        add(print, term->factors ? (uint64_t)term->factors[i] : 0);
        add_term(print, term->args[i]);
    }
}

static bool mentions_known_term(Fingerprint *print, Term *condition) {
    g_autoptr(GPtrArray) symbols =
        term_symbols(print->analysis->terms, condition, TRAITS_UNCERTAIN);
    for (guint i = 0; i < symbols->len; i++)
        if (g_hash_table_contains(print->numbers, symbols->pdata[i]))
            return true;
    return false;
}

uint64_t launch_fingerprint(Analysis *analysis, Launch *launch) {
    launch->reachable = arena_list(analysis->arena);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Fingerprint print = {analysis, launch, numbers, launch->reachable, (uintptr_t)launch->kernel,
                         0};
    for (int axis = 0; axis < 3; axis++) {
        add_term(&print, launch->grid[axis]);
        add_term(&print, launch->block[axis]);
        add_term(&print, launch->cluster[axis]);
    }
    add_term(&print, launch->is_cooperative);
    add_term(&print, launch->is_dependent);
    add_term(&print, launch->shared_bytes);
    add(&print, launch->ground);
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        add_value(&print, launch->arguments[i], launch->kernel->parameters[i]->type);
    for (guint i = 0; i < analysis->device_globals->len; i++)
        if (memory_get(launch->memory, analysis->device_globals->pdata[i]))
            add_object(&print, analysis->device_globals->pdata[i]);
    for (int i = 0; i < term_conjunct_count(launch->path); i++)
        if (mentions_known_term(&print, term_conjunct(launch->path, i)))
            add_term(&print, term_conjunct(launch->path, i));
    launch->unknowns = print.unknowns;
    return print.hash;
}
