#include "lint/analysis/driver/state_changers.h"

#include <string.h>

static Memo changed_through_memo; // a pointer parameter, to whether its function may write there
static Memo changers_memo;        // an IrUnit, to its index of changes to members and globals

static bool takes_effect(Analysis *analysis, const IrChange *change);

static bool is_reached_through(const IrExpr *place, const IrVariable *parameter) {
    while (place->kind == EXPR_FIELD || place->kind == EXPR_INDEX || place->kind == EXPR_CAST)
        place = place->operands[0];
    return place->kind == EXPR_LOAD && place->operands[0]->variable == parameter;
}

static bool changes_through(Analysis *analysis, const IrFunction *function,
                            const IrVariable *parameter) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(analysis_memo(analysis, &changed_through_memo), parameter,
                                     NULL, &known))
        return known;
    g_hash_table_insert(analysis_memo(analysis, &changed_through_memo), (void *)parameter, NULL);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(IrChange));
    list_changes_of(function, changes);
    for (guint i = 0; i < changes->len; i++) {
        const IrChange *change = &g_array_index(changes, IrChange, i);
        if (is_reached_through(change->place, parameter) && takes_effect(analysis, change)) {
            g_hash_table_insert(analysis_memo(analysis, &changed_through_memo), (void *)parameter,
                                (void *)parameter);
            return true;
        }
    }
    return false;
}

// Two buffers that trade places leave a state as good as the one before.
static bool takes_effect(Analysis *analysis, const IrChange *change) {
    static const char *const views[] = {"data",      "get",        "begin", "end",
                                        "front",     "back",       "at",    "operator[]",
                                        "operator*", "operator->", "swap",  NULL};
    if (!change->callee)
        return true;
    const IrFunction *callee = function_definition(analysis, change->callee, false);
    const char *name = strrchr(callee->name, ':');
    if (callee->is_library)
        return !name || (name[1] != '~' && !g_strv_contains(views, name + 1));
    return !callee->body || change->argument >= callee->parameter_count ||
           changes_through(analysis, callee, callee->parameters[change->argument]);
}

// Destructors end a struct's life, and copies hand on what already holds of another.
static bool keeps_state(const IrFunction *function) {
    if (!function->is_method || !function->parameter_count)
        return false;
    const IrType *own = function->parameters[0]->type->element;
    const IrType *other =
        function->parameter_count == 2 ? function->parameters[1]->type->element : NULL;
    return strchr(function->name, '~') ||
           (own && other && g_str_equal(own->spelling, other->spelling) &&
            (function->is_constructor || strstr(function->name, "operator=")));
}

static void index_function(Analysis *analysis, GHashTable *index, const IrFunction *function) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(IrChange));
    list_changes_of(function, changes);
    for (guint i = 0; i < changes->len; i++) {
        IrChange change = g_array_index(changes, IrChange, i);
        const IrType *type = change.place->type->element;
        for (IrHolder holder = {.base = change.place}; next_holder(&holder);) {
            if (holder.structure && holder.structure->library_name)
                continue;
            const char *key = holder_key(&holder);
            GPtrArray *entries = g_hash_table_lookup(index, key);
            if (!entries)
                g_hash_table_insert(index, (void *)key, entries = arena_list(analysis->arena));
            bool is_on_device = holder.global && holder.global->storage != STORAGE_GLOBAL;
            Changer changer = {function, holder.offset, holder.size,
                               is_on_device || type->kind == TYPE_POINTER || ir_is_aggregate(type),
                               change};
            g_ptr_array_add(entries, arena_copy(analysis->arena, &changer, sizeof changer));
        }
    }
}

static GHashTable *index_of(Analysis *analysis, const IrUnit *unit) {
    GHashTable *index = g_hash_table_lookup(analysis_memo(analysis, &changers_memo), unit);
    if (index)
        return index;
    index = arena_table(analysis->arena);
    g_hash_table_insert(analysis_memo(analysis, &changers_memo), (void *)unit, index);
    for (guint i = 0; i < unit->functions->len; i++)
        if (!keeps_state(unit->functions->pdata[i]))
            index_function(analysis, index, unit->functions->pdata[i]);
    return index;
}

static const IrFunction anyone = {.name = "any function"};
static const Changer everything = {.function = &anyone, .size = INT32_MAX};

static void add_unseen_changers(Analysis *analysis, const IrHolder *holder, GPtrArray *changers) {
    const AnalysisOptions *options = analysis->options;
    const char *key = holder_key(holder);
    if (!options->is_changed_unseen || !(holder->global ? holder->global->is_external : true) ||
        !options->is_changed_unseen(options->context, key,
                                    holder->global && holder->global->name ? holder->global->name
                                                                           : ""))
        return;
    if (holder->global)
        g_ptr_array_add(changers, (void *)&everything);
    for (int i = 0; holder->structure && i < holder->structure->field_count; i++) {
        const IrField *field = &holder->structure->fields[i];
        Changer changer = {.function = &anyone, .offset = field->offset, .size = field->type->size};
        if (field->name && options->is_changed_unseen(options->context, key, field->name))
            g_ptr_array_add(changers, arena_copy(analysis->arena, &changer, sizeof changer));
    }
}

// What too many functions change, any may.
static GPtrArray *changed_by_anyone(GPtrArray *changers) {
    g_ptr_array_set_size(changers, 0);
    g_ptr_array_add(changers, (void *)&everything);
    return changers;
}

GPtrArray *changers_of(Analysis *analysis, const IrHolder *holder) {
    // Functions of other files that are no methods, and files where such a one stores a pointer.
    enum { MOST_OUTSIDERS = 24, MOST_SUPPLIERS = 4 };
    const AnalysisOptions *options = analysis->options;
    const char *key = holder_key(holder);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_ptr_array_add(units, (void *)analysis->unit);
    GPtrArray *changers = g_ptr_array_new();
    if (options->find_changers && (!holder->global || holder->global->is_external) &&
        !options->find_changers(options->context, key, units))
        return changed_by_anyone(changers);
    g_autoptr(GHashTable) outsiders = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) suppliers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < units->len; i++) {
        const IrUnit *unit = units->pdata[i];
        const GPtrArray *entries =
            g_hash_table_lookup(index_of(analysis, unit->host_pass ? unit->host_pass : unit), key);
        for (guint j = 0; entries && j < entries->len; j++) {
            Changer *changer = entries->pdata[j];
            if (!takes_effect(analysis, &changer->change))
                continue;
            g_ptr_array_add(changers, changer);
            const IrFunction *function = changer->function;
            if (i == 0 || function->is_method)
                continue;
            g_hash_table_add(outsiders, (void *)function->name);
            if (changer->holds_memory)
                g_hash_table_add(suppliers, (void *)function->span.file);
            if (g_hash_table_size(outsiders) > MOST_OUTSIDERS ||
                g_hash_table_size(suppliers) > MOST_SUPPLIERS)
                return changed_by_anyone(changers);
        }
    }
    add_unseen_changers(analysis, holder, changers);
    return changers;
}

bool is_never_changed(Analysis *analysis, const IrVariable *global) {
    g_autoptr(GPtrArray) changers = changers_of(analysis, &(IrHolder){.global = global});
    return !changers->len;
}
