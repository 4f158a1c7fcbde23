// The objects behind variables, and what they hold at first.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/tracing.h"
#include "lint/ir/visit.h"

static Space space_of(const Walk *walk, const IrVariable *variable) {
    switch (variable->storage) {
    case STORAGE_LOCAL:
        return walk->run ? SPACE_THREAD : SPACE_HOST;
    case STORAGE_DEVICE:
        return SPACE_DEVICE;
    case STORAGE_CONSTANT:
        return SPACE_CONSTANT;
    case STORAGE_MANAGED:
        return SPACE_MANAGED;
    case STORAGE_SHARED:
    case STORAGE_DYNAMIC_SHARED:
        return SPACE_SHARED;
    default:
        // Device code that names a host global was given its own copy by the compiler.
        return walk->run ? SPACE_CONSTANT : SPACE_HOST;
    }
}

static Object *variable_object(Walk *walk, const IrVariable *variable) {
    bool has_size = variable->type->size > 0 && !variable->type->is_broken &&
                    variable->storage != STORAGE_DYNAMIC_SHARED;
    Object *object = object_new(walk->analysis, space_of(walk, variable),
                                has_size ? term_constant(walk->terms, variable->type->size) : NULL,
                                variable->name, variable->span);
    object->variable = variable;
    object->starts_unset = object->space == SPACE_SHARED;
    const IrType *element = variable->type;
    while (element->kind == TYPE_ARRAY)
        element = element->element;
    object->element_size = element->size;
    return object;
}

// Every call of a function reuses its locals' objects, which keeps their number small.
static Object *local_object(Walk *walk, const IrVariable *variable) {
    if (walk->frame->is_recursive)
        return variable_object(walk, variable);
    GHashTable *known = walk->analysis->variables[walk->run != NULL];
    Object *object = g_hash_table_lookup(known, variable);
    if (object)
        return object;
    object = variable_object(walk, variable);
    g_hash_table_insert(known, (void *)variable, object);
    if (!walk->frame->function || !walk->frame->function->is_damaged)
        g_hash_table_insert(walk->analysis->unset_locals, object->initial->background, object);
    return object;
}

static bool is_constant(const IrType *type) {
    return type->is_const || type->is_reference ||
           (type->kind == TYPE_ARRAY && is_constant(type->element));
}

static bool find_project_call(const IrExpr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_LAUNCH ||
                      (expr->kind == EXPR_CALL && expr->function && !expr->function->is_library);
    return !*(bool *)found;
}

bool is_constructed_before_main(const IrVariable *variable) {
    bool calls_project = false;
    if (variable->storage == STORAGE_GLOBAL && variable->initializer &&
        !variable->is_function_static)
        visit_expression(variable->initializer, find_project_call, &calls_project);
    return calls_project;
}

// static Setup once; // its constructor sets `n`
static void forget_side_effects(Walk *walk, const Walk *inner, const Object *initialised) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    memory_changes(NULL, inner->state.memory, objects);
    for (guint i = 0; i < objects->len; i++) {
        Object *other = objects->pdata[i];
        if (other == initialised || !other->variable || other->variable->storage != STORAGE_GLOBAL)
            continue;
        other->initial =
            contents_new(walk->analysis->arena,
                         unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0));
        set_contents(walk, other, other->initial);
    }
}

static void run_initializer(Walk *walk, Object *object, const IrVariable *variable) {
    enum { INITIALIZER_STEPS = 20000 };
    Arena *arena = walk->analysis->arena;
    const Contents *unknown = object->initial;
    object->initial = contents_new(arena, walk->terms->zero);
    const IrUnit *unit = walk->analysis->unit;
    bool runs_anyway =
        walk->starts_at_main && is_constructed_before_main(variable) &&
        g_ptr_array_find((unit->host_pass ? unit->host_pass : unit)->globals, variable, NULL);
    if (!variable->initializer || (runs_anyway && !is_constant(variable->type)))
        return;
    Walk inner;
    walk_init(&inner, walk->analysis, arena, INITIALIZER_STEPS);
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(Jump));
    Frame frame = {.places = ARENA_ARRAY(arena, Term *, variable->initializer_local_count),
                   .jumps = jumps};
    inner.frame = &frame;
    inner.scaled = walk->scaled;
    inner.host = walk->host;
    inner.depth = walk->depth + 1;
    // The compiler gives a device variable its value; no host code writes it.
    inner.quiet = object->space != SPACE_HOST || runs_anyway;
    inner.starts_at_main = walk->starts_at_main;
    inner.initialised = variable;
    Object *written = object_at(walk->analysis, variable_address(&inner, variable));
    evaluate(&inner, variable->initializer);
    object->initial = walk_is_dead(&inner) ? unknown : contents_of(&inner, written);
    if (walk->starts_at_main && !runs_anyway)
        forget_side_effects(walk, &inner, written);
}

// int threads = 512; // and no function of the project changes it
// Zero is no such default: it is what a variable holds until code out of sight sets it.
static bool keeps_default(Analysis *analysis, const Object *object) {
    const IrVariable *variable = object->variable;
    return contents_read(analysis, object->initial, 0, variable->type)->low > 0 &&
           analysis->is_never_changed(analysis, variable);
}

static bool may_have_default(const IrVariable *variable) {
    return variable->storage == STORAGE_GLOBAL && variable->type->kind == TYPE_INT &&
           variable->type->size >= 4 && variable->initializer && variable->identity &&
           !variable->is_function_static && !is_constructed_before_main(variable);
}

static void forget_initial_value(Analysis *analysis, Object *object) {
    if (is_constant(object->variable->type))
        return;
    object->has_default = may_have_default(object->variable) && keeps_default(analysis, object);
    if (!object->has_default)
        object->initial = contents_new(analysis->arena,
                                       unknown_value(analysis, &type_size, TRAIT_OPAQUE, NULL, 0));
}

static const IrVariable *global_definition(const Walk *walk, const IrVariable *variable) {
    const AnalysisOptions *options = walk->analysis->options;
    const IrVariable *found =
        !variable->is_defined && variable->is_external && options->find_global
            ? options->find_global(options->context, walk->analysis->unit, variable->identity)
            : NULL;
    return found ? found : variable;
}

static Object *global_object(Walk *walk, const IrVariable *variable) {
    Analysis *analysis = walk->analysis;
    bool is_copied = walk->run && variable->storage == STORAGE_GLOBAL;
    GHashTable *known = analysis->variables[is_copied];
    Object *object = g_hash_table_lookup(known, variable);
    if (object)
        return object;
    // Every extern __shared__ array is the same memory.
    const char *identity = variable->storage == STORAGE_DYNAMIC_SHARED ? "" : variable->identity;
    bool is_shared_by_name = identity && !is_copied;
    object = is_shared_by_name ? g_hash_table_lookup(analysis->globals, identity) : NULL;
    if (object) {
        g_hash_table_insert(known, (void *)variable, object);
        return object;
    }
    const IrVariable *definition = global_definition(walk, variable);
    object = variable_object(walk, definition);
    g_hash_table_insert(known, (void *)variable, object);
    g_hash_table_insert(known, (void *)definition, object);
    if (is_shared_by_name)
        g_hash_table_insert(analysis->globals, (void *)identity, object);
    if (!is_copied && object->space != SPACE_HOST && object->space != SPACE_SHARED)
        g_ptr_array_add(analysis->device_globals, object);
    bool keeps_initial_value = is_constant(definition->type) ||
                               (walk->starts_at_main && definition->storage == STORAGE_GLOBAL);
    if (definition->is_defined && keeps_initial_value && object->space != SPACE_SHARED) {
        run_initializer(walk, object, definition);
    } else if (!walk->run && may_have_default(definition)) {
        run_initializer(walk, object, definition);
        forget_initial_value(analysis, object);
    }
    return object;
}

static Object *host_stand_in(Walk *walk, Object *real) {
    Object *object = g_hash_table_lookup(walk->analysis->variables[0], real);
    if (!object) {
        object = variable_object(walk, real->variable);
        object->space = SPACE_HOST;
        object->on_device = real;
        object->initial = real->initial;
        g_hash_table_insert(walk->analysis->variables[0], real, object);
    }
    return object;
}

static bool is_open_to_other_files(const IrVariable *variable) {
    return variable->is_external && variable->storage == STORAGE_GLOBAL &&
           !is_constant(variable->type);
}

// An initialiser is walked apart, with none of what the program has stored by then.
static bool may_have_changed(const IrVariable *initialised, const IrVariable *read) {
    return initialised && initialised != read && !is_constant(read->type) &&
           (initialised->is_function_static || is_constructed_before_main(read));
}

Term *variable_address(Walk *walk, const IrVariable *variable) {
    if (!walk->run && walk->frame->function &&
        (variable->storage == STORAGE_DEVICE || variable->storage == STORAGE_CONSTANT))
        return host_stand_in(walk, global_object(walk, variable))->base;
    if (walk->trace && storage_is_shared(variable->storage))
        return trace_shared_address(walk, global_object(walk, variable));
    if (walk->has_called_unseen && is_open_to_other_files(variable))
        approximate(walk, PRESUMED_UNSEEN_CODE);
    if (variable->storage != STORAGE_LOCAL) {
        Object *object = global_object(walk, variable);
        if (object->has_default && variable->is_external)
            approximate(walk, PRESUMED_UNSEEN_CODE);
        if (may_have_changed(walk->initialised, variable) &&
            !memory_get(walk->state.memory, object))
            place_forget(walk, object->base, NULL, NULL);
        return object->base;
    }
    Term **place = &walk->frame->places[variable->slot];
    if (!*place)
        *place = local_object(walk, variable)->base;
    // A temporary has no declaration. It must exist before a loop that fills it is studied.
    Object *temporary = variable->name ? NULL : object_at(walk->analysis, *place);
    if (temporary && temporary->variable == variable && !memory_get(walk->state.memory, temporary))
        set_contents(walk, temporary, temporary->initial);
    return *place;
}

void variable_declare(Walk *walk, const IrVariable *variable) {
    Object *object = local_object(walk, variable);
    walk->frame->places[variable->slot] = object->base;
    set_contents(walk, object, object->initial);
}

void variable_retire(Walk *walk, int slot) {
    Term *place = walk->frame->places[slot];
    Object *object = place ? object_at(walk->analysis, place) : NULL;
    if (object && memory_get(walk->state.memory, object))
        set_contents(walk, object, NULL);
}

// Code that is out of sight is presumed to know only the globals that a header declares.
void forget_external_globals(Walk *walk) {
    const IrUnit *unit = walk->frame->function ? walk->frame->function->unit : NULL;
    for (guint i = 0; unit && i < unit->globals->len; i++) {
        const IrVariable *variable = unit->globals->pdata[i];
        if (is_open_to_other_files(variable) &&
            (!variable->is_defined || variable->span.file != unit->file))
            place_forget(walk, global_object(walk, variable)->base, NULL, NULL);
    }
    walk->has_called_unseen = true;
}

Object *scratch_object(Walk *walk, const IrExpr *site, const IrType *type) {
    GHashTable *known = walk->analysis->variables[walk->run != NULL];
    Object *object = g_hash_table_lookup(known, site);
    if (!object) {
        IrVariable temporary = {.type = type, .span = site->span};
        object =
            variable_object(walk, arena_copy(walk->analysis->arena, &temporary, sizeof temporary));
        g_hash_table_insert(known, (void *)site, object);
    }
    return object;
}

Term *parameter_value(Walk *walk, const IrVariable *parameter, unsigned traits) {
    Analysis *analysis = walk->analysis;
    if (ir_is_aggregate(parameter->type)) {
        Object *object = variable_object(walk, parameter);
        set_contents(
            walk, object,
            contents_new(walk->store.arena, unknown_value(analysis, &type_size, traits, NULL, 0)));
        return object->base;
    }
    Term *value = unknown_value(analysis, parameter->type, traits, NULL, 0);
    ((Symbol *)value->symbol)->name = parameter->name;
    if (parameter->type->kind == TYPE_POINTER && !ir_is_aggregate(parameter->type->element))
        object_at(analysis, value)->element_size = parameter->type->element->size;
    return value;
}

void forget_initial_values(Analysis *analysis) {
    GHashTableIter iterator;
    void *value;
    g_hash_table_iter_init(&iterator, analysis->globals);
    while (g_hash_table_iter_next(&iterator, NULL, &value))
        forget_initial_value(analysis, value);
}
