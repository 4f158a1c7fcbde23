// Launches as the host makes them, in each of their spellings.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/unset_values.h"
#include "lint/analysis/models/child_launch.h"
#include "lint/analysis/models/functor_kernels.h"

static const IrType type_extent = {.kind = TYPE_INT, .spelling = "unsigned int", .size = 4};

typedef struct {
    Term *kernel, *grid, *block, *shared_bytes, *stream;
    Term **arguments;
    const char **names;
    int count;
    Span span;
    Term *cluster; // the address of its three extents; NULL if the call gives none
    const Span *in_macro;
    Term *is_cooperative, *is_dependent; // NULL for no
    const char *kernel_name;             // of the pointer to it; may be NULL
} Request;

static bool is_same_launch(Walk *walk, const Request *request, const Launch *launch) {
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (i >= request->count || request->arguments[i] != launch->arguments[i] ||
            ir_is_aggregate(launch->kernel->parameters[i]->type))
            return false;
    return request->grid && span_same_start(request->span, launch->span) &&
           place_load(walk, request->grid, &type_extent, NULL) == launch->grid[0];
}

// The iterations of a loop that are not run write nothing new if they only repeat a recorded
// launch.
static bool repeats_a_launch(Walk *walk, const Request *request, const IrFunction *kernel) {
    enum { RECENT_EVENTS = 64 };
    const GPtrArray *events = walk->host ? walk->host->events : NULL;
    for (guint i = events ? events->len : 0, left = RECENT_EVENTS; i-- > 0 && left-- > 0;) {
        const Launch *launch = ((const Event *)events->pdata[i])->launch;
        if (launch && launch->kernel == kernel && is_same_launch(walk, request, launch))
            return true;
    }
    return false;
}

// The kernel may change any device memory that it can reach, but seldom the pointers there.
static void forget_device_memory(Walk *walk, const Request *request, const IrFunction *kernel) {
    Analysis *analysis = walk->analysis;
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    for (int i = 0; i < request->count; i++)
        pointer_reachable(walk, request->arguments[i], objects);
    for (guint i = 0; i < analysis->device_globals->len; i++)
        pointer_reachable(walk, ((Object *)analysis->device_globals->pdata[i])->base, objects);
    bool is_seen = kernel && kernel->body;
    bool keeps_pointers = is_seen && !function_reach(analysis, kernel)->stores_pointers;
    bool is_unrecorded = !is_seen || (walk->quiet && !repeats_a_launch(walk, request, kernel));
    for (guint i = 0; i < objects->len; i++) {
        Object *object = objects->pdata[i];
        if (is_unrecorded)
            record_written(walk, object, request->span);
        if (object->space != SPACE_HOST && object->space != SPACE_CONSTANT &&
            object->space != SPACE_UNKNOWN)
            set_contents(
                walk, object,
                contents_forget(walk->store.arena, contents_of(walk, object), -TERM_UNBOUNDED,
                                TERM_UNBOUNDED, keeps_pointers,
                                unknown_value(analysis, &type_size, TRAIT_OPAQUE, NULL, 0)));
    }
}

static void note_conditions(Walk *walk, Launch *launch, Term *value, bool is_struct) {
    Targets targets;
    pointer_targets(walk, value, &targets);
    for (int i = 0; i < targets.count; i++) {
        const Contents *contents = contents_of(walk, targets.items[i].object);
        for (int j = 0; is_struct && j < contents->count; j++)
            note_conditions(walk, launch, contents->cells[j].value, false);
        // Some call is the first, whatever its caller does.
        bool is_first =
            targets.items[i].object->space == SPACE_HOST && is_first_use(walk->terms, &targets, i);
        if (targets.items[i].condition != walk->terms->one)
            g_hash_table_insert(launch->conditions, targets.items[i].object,
                                is_first ? walk->terms->one : targets.items[i].condition);
    }
}

static Term *load_extent(Walk *walk, Term *extents, int axis) {
    return place_load(walk, term_plus(walk->terms, extents, axis * type_extent.size), &type_extent,
                      NULL);
}

static Term *declared_extent(Walk *walk, int extent) {
    return extent >= 0 ? term_constant(walk->terms, MAX(extent, 1))
                       : term_variable(walk->terms, TRAIT_OPAQUE, 1, INT16_MAX, NULL);
}

static void set_shape(Walk *walk, const Request *request, Launch *launch) {
    const IrFunction *kernel = launch->kernel;
    for (int axis = 0; axis < 3; axis++) {
        launch->grid[axis] = load_extent(walk, request->grid, axis);
        launch->block[axis] = load_extent(walk, request->block, axis);
        Term *cluster = launch->cluster[axis] = request->cluster
                                                    ? load_extent(walk, request->cluster, axis)
                                                    : declared_extent(walk, kernel->cluster[axis]);
        // With __block_size__, a launch counts clusters.
        if (kernel->block[axis]) {
            launch->block[axis] = declared_extent(walk, kernel->block[axis]);
            launch->grid[axis] = term_mul(walk->terms, launch->grid[axis], cluster);
        }
    }
    launch->is_cooperative = request->is_cooperative ? request->is_cooperative : walk->terms->zero;
    launch->is_dependent = request->is_dependent ? request->is_dependent : walk->terms->zero;
    launch->opted_bytes = kernel_attribute(walk, kernel, ATTRIBUTE_SHARED_BYTES);
    launch->opted_clusters = kernel_attribute(walk, kernel, ATTRIBUTE_LARGE_CLUSTERS);
}

// kernel<<<1, 2048>>>(d) is wrong whatever `kernel` points to.
static const IrFunction *unknown_kernel(Walk *walk, const Request *request) {
    IrFunction kernel = {.name = request->kernel_name ? request->kernel_name : "the kernel",
                         .unit = walk->analysis->unit,
                         .is_kernel = true,
                         .result_type = type_pointer.element};
    return arena_copy(walk->analysis->arena, &kernel, sizeof kernel);
}

static bool varies_with_iteration(Walk *walk, const Request *request, const IrFunction *kernel) {
    unsigned traits = request->shared_bytes->traits;
    for (int axis = 0; axis < 3; axis++)
        traits |= load_extent(walk, request->grid, axis)->traits |
                  load_extent(walk, request->block, axis)->traits;
    for (int i = 0; request->arguments && i < kernel->parameter_count; i++) {
        const IrType *type = kernel->parameters[i]->type;
        if (ir_is_aggregate(type))
            traits |= place_summary(walk, request->arguments[i], type)->traits;
        else if (type->kind != TYPE_FLOAT)
            traits |= request->arguments[i]->traits;
    }
    return traits & TRAIT_PLACEHOLDER;
}

static void submit_one(Walk *walk, const Request *request, const IrFunction *kernel) {
    Arena *arena = walk->store.arena;
    if (walk->run)
        walk->run->has_launches = true;
    if (!kernel || request->count < kernel->parameter_count)
        kernel = unknown_kernel(walk, request);
    if (!walk->run && walk->quiet)
        walk->varying_launches += varies_with_iteration(walk, request, kernel);
    if (!(walk->run ? walk->run->launches != NULL : walk->host != NULL) || !walk_is_recording(walk))
        return;
    Launch *launch = ARENA_NEW(arena, Launch);
    *launch = (Launch){
        .kernel = kernel,
        .shared_bytes = request->shared_bytes,
        .arguments = arena_copy(arena, request->arguments, sizeof(Term *) * (size_t)request->count),
        .argument_names =
            arena_copy(arena, request->names, sizeof(char *) * (size_t)request->count),
        .path = walk->state.path,
        .ground = walk->run ? PRESUMED_SAMPLED_SIZES : walk->ground,
        .span = request->span,
        .in_macro = request->in_macro,
        .calls = walk->frame->calls};
    set_shape(walk, request, launch);
    for (int axis = 0; axis < 3; axis++) {
        note_unset_use(walk, launch->grid[axis], SINK_LAUNCH, request->span);
        note_unset_use(walk, launch->block[axis], SINK_LAUNCH, request->span);
    }
    note_unset_use(walk, launch->shared_bytes, SINK_LAUNCH, request->span);
    launch->conditions = arena_table(arena);
    for (int i = 0; i < request->count; i++)
        note_conditions(
            walk, launch, request->arguments[i],
            ir_is_aggregate(i < kernel->parameter_count ? kernel->parameters[i]->type : &type_int));
    launch->memory = state_save(walk).memory;
    if (walk->run && !launch_as_one_thread(walk, launch))
        return;
    Event *event = record_event(walk, EVENT_LAUNCH, request->span);
    event->launch = launch;
    event->stream = request->stream;
    event->is_async = true;
    if (walk->run) {
        event->path = launch->path;
        g_ptr_array_add(walk->run->launches, event);
    }
}

// A kernel that is chosen at run time is one launch for each choice.
static void submit(Walk *walk, Request request, int choices_left) {
    Term *callee = state_refine(walk, request.kernel), *path = walk->state.path;
    if (callee->kind == TERM_CHOICE && choices_left > 0) {
        for (int arm = 1; arm <= 2; arm++) {
            state_assume(walk, arm == 1 ? callee->args[0] : term_not(walk->terms, callee->args[0]));
            request.kernel = callee->args[arm];
            submit(walk, request, choices_left - 1);
            walk->state.path = path;
        }
        return;
    }
    const IrFunction *kernel = function_at(walk->analysis, callee);
    kernel = kernel ? function_definition(walk->analysis, kernel, true) : NULL;
    submit_one(walk, &request, kernel);
    if (!walk->run)
        forget_device_memory(walk, &request, kernel);
    walk->cuda_calls++;
}

enum { DEEPEST_KERNEL_CHOICE = 4 };

void evaluate_launch(Walk *walk, const IrExpr *expr) {
    g_autofree Term **values = g_new0(Term *, expr->operand_count + LAUNCH_ARGUMENTS);
    g_autofree const char **names = g_new0(const char *, expr->operand_count + LAUNCH_ARGUMENTS);
    for (int i = 0; i < expr->operand_count; i++) {
        values[i] = evaluate(walk, expr->operands[i]);
        names[i] = pointer_name(expr->operands[i]);
    }
    if (!walk_is_dead(walk))
        submit(walk,
               (Request){values[LAUNCH_KERNEL], values[LAUNCH_GRID], values[LAUNCH_BLOCK],
                         values[LAUNCH_SHARED], values[LAUNCH_STREAM], values + LAUNCH_ARGUMENTS,
                         names + LAUNCH_ARGUMENTS, expr->operand_count - LAUNCH_ARGUMENTS,
                         expr->span, NULL, expr->in_macro, NULL, NULL, names[LAUNCH_KERNEL]},
               DEEPEST_KERNEL_CHOICE);
    for (int i = LAUNCH_ARGUMENTS; walk->run && i < expr->operand_count; i++)
        havoc_reachable(walk, values[i], false, false, expr->span);
}

// Gives the request a grid and a block with these six extents.
static void set_extents(Walk *walk, Request *request, const IrExpr *site, Term *const *extents) {
    static const IrType type = {
        .kind = TYPE_ARRAY, .size = 24, .element = &type_extent, .count = 6};
    request->grid = scratch_object(walk, site, &type)->base;
    request->block = term_plus(walk->terms, request->grid, type.size / 2);
    for (int i = 0; i < type.count; i++)
        place_store(walk, term_plus(walk->terms, request->grid, i * type_extent.size), &type_extent,
                    extents[i], NULL);
}

void launch_for_items(Walk *walk, const IrFunction *kernel, Term *count, Term **arguments,
                      Term *stream, const IrExpr *site) {
    Terms *terms = walk->terms;
    Term *path = walk->state.path, *one = terms->one;
    const char **names = ARENA_ARRAY(walk->store.arena, const char *, kernel->parameter_count);
    for (int i = 0; i < kernel->parameter_count; i++)
        names[i] = kernel->parameters[i]->name;
    // The library launches nothing for an empty range, and splits one that is too long.
    if (!(count->traits & (TRAIT_OPAQUE | TRAIT_GUESS)))
        state_assume(walk, term_and(terms, term_lt(terms, terms->zero, count),
                                    term_le(terms, count, term_constant(terms, INT32_MAX))));
    Request request = {.kernel = function_address(walk->analysis, kernel),
                       .shared_bytes = terms->zero,
                       .stream = stream,
                       .arguments = arguments,
                       .names = names,
                       .count = kernel->parameter_count,
                       .span = site->span};
    set_extents(walk, &request, site, (Term *[]){count, one, one, one, one, one});
    submit(walk, request, 0);
    walk->state.path = path;
}

// Each argument is given by its address: in an array, or as a forwarded reference.
static void gather_arguments(const Call *call, const IrFunction *kernel, Term *array,
                             Request *request) {
    Walk *walk = call->walk;
    request->count = kernel->parameter_count;
    request->arguments = ARENA_ARRAY(walk->store.arena, Term *, request->count);
    request->names = ARENA_ARRAY(walk->store.arena, const char *, request->count);
    for (int i = 0; i < request->count; i++) {
        const IrType *type = kernel->parameters[i]->type, *given = type;
        Term *address = array
                            ? place_load(walk, term_plus(walk->terms, array, i * type_pointer.size),
                                         &type_pointer, NULL)
                            : argument(call, i + 2);
        if (!array && parameter_type(call, i + 2)->is_reference)
            given = parameter_type(call, i + 2)->element;
        request->names[i] =
            pointer_resolve(walk, address, array ? NULL : argument_source(call, i + 2)).name;
        request->arguments[i] =
            ir_is_aggregate(given) || ir_is_aggregate(type)
                ? address
                : convert(walk, place_load(walk, address, given, NULL), given, type);
    }
}

// The attributes of a cudaLaunchConfig_t.
static void read_attributes(Walk *walk, Term *config, const IrType *type, Request *request) {
    enum { MOST_ATTRIBUTES = 16 };
    static const int ids[] = {LAUNCH_ATTRIBUTE_COOPERATIVE, LAUNCH_ATTRIBUTE_DEPENDENT};
    Terms *terms = walk->terms;
    Term **flags[] = {&request->is_cooperative, &request->is_dependent};
    const IrType *list = type;
    member_address(walk, config, &list, "attrs");
    Term *first = member_value(walk, config, type, "attrs");
    Term *count = member_value(walk, config, type, "numAttrs");
    request->is_cooperative = request->is_dependent = terms->zero;
    for (int64_t i = 0; list->element && i < MIN(count->high, MOST_ATTRIBUTES); i++) {
        const IrType *attribute = list->element;
        Term *place = term_plus(terms, first, i * attribute->size);
        Term *id = member_value(walk, place, attribute, "id");
        Term *value = member_address(walk, place, &attribute, "val");
        if (i < count->low && id == term_constant(terms, LAUNCH_ATTRIBUTE_CLUSTER))
            request->cluster = value;
        Term *is_set = term_and(terms, term_lt(terms, term_constant(terms, i), count),
                                term_truth(terms, place_load(walk, value, &type_int, NULL)));
        for (size_t j = 0; j < G_N_ELEMENTS(ids); j++)
            *flags[j] =
                term_or(terms, *flags[j],
                        term_and(terms, is_set, term_eq(terms, id, term_constant(terms, ids[j]))));
    }
}

static Request configured_request(const Call *call, const IrType *type) {
    Walk *walk = call->walk;
    Term *config = argument(call, 0);
    const IrType *grid = type, *block = type;
    Request request = {.kernel = argument(call, 1),
                       .grid = member_address(walk, config, &grid, "gridDim"),
                       .block = member_address(walk, config, &block, "blockDim"),
                       .shared_bytes = member_value(walk, config, type, "dynamicSmemBytes"),
                       .stream = member_value(walk, config, type, "stream"),
                       .span = call->expr->span};
    read_attributes(walk, config, type, &request);
    return request;
}

// Kernels that one call chooses between take the same arguments.
static const IrFunction *any_kernel(Walk *walk, const Term *callee) {
    while (callee->kind == TERM_CHOICE)
        callee = callee->args[term_is_constant(callee->args[1]) ? 2 : 1];
    return function_at(walk->analysis, callee);
}

// cuLaunchKernel(f, 1, 1, 1, 2048, 1, 1, 0, stream, arguments, NULL)
static Request driver_request(const Call *call) {
    static const char *const members[] = {"gridDimX",  "gridDimY",  "gridDimZ",       "blockDimX",
                                          "blockDimY", "blockDimZ", "sharedMemBytes", "hStream"};
    enum { SHARED_BYTES = 6, STREAM };
    const IrType *config = call->model->index ? parameter_type(call, 0)->element : NULL;
    Term *values[G_N_ELEMENTS(members)];
    for (int i = 0; i < (int)G_N_ELEMENTS(members); i++)
        values[i] = config ? member_value(call->walk, argument(call, 0), config, members[i])
                           : argument(call, i + 1);
    Request request = {.kernel = argument(call, config != NULL),
                       .shared_bytes = values[SHARED_BYTES],
                       .stream = values[STREAM],
                       .span = call->expr->span,
                       .kernel_name = pointer_name(argument_source(call, config != NULL))};
    set_extents(call->walk, &request, call->expr, values);
    return request;
}

// Whatever the arguments lead to may be written.
static void submit_unknown(const Call *call, Request request, Term *arguments) {
    submit(call->walk, request, 0);
    for (int i = 0; i < call->count && !arguments; i++)
        havoc_reachable(call->walk, argument(call, i), true, false, request.span);
    if (arguments)
        havoc_reachable(call->walk, arguments, true, false, request.span);
    if (!call->is_discarded)
        record_event(call->walk, EVENT_ERROR_CHECK, request.span);
}

Term *call_launch(const Call *call) {
    Walk *walk = call->walk;
    CallEffect effect = call->model ? call->model->effect : CALL_HARMLESS;
    const IrType *config = parameter_type(call, 0)->element;
    if (effect == CALL_SET_ATTRIBUTE)
        return call_set_attribute(call);
    if (effect == CALL_LAUNCH_BY_DRIVER) {
        submit_unknown(call, driver_request(call), NULL);
        return walk->terms->zero;
    }
    if (effect != CALL_LAUNCH && (effect != CALL_LAUNCH_CONFIGURED || !config))
        return NULL;
    Request request = effect == CALL_LAUNCH_CONFIGURED
                          ? configured_request(call, config)
                          : (Request){.kernel = argument(call, 0),
                                      .grid = argument(call, 1),
                                      .block = argument(call, 2),
                                      .shared_bytes = argument(call, 4),
                                      .stream = argument(call, 5),
                                      .span = call->expr->span};
    if (effect == CALL_LAUNCH && call->model->index)
        request.is_cooperative = walk->terms->one;
    Term *array = effect == CALL_LAUNCH ? argument(call, 3)
                  : call->model->index  ? argument(call, 2)
                                        : NULL;
    const IrFunction *kernel = any_kernel(walk, request.kernel);
    if (!kernel) {
        submit_unknown(call, request, array);
        return walk->terms->zero;
    }
    gather_arguments(call, kernel, array, &request);
    submit(walk, request, DEEPEST_KERNEL_CHOICE);
    // These calls return the launch's error themselves.
    if (!call->is_discarded)
        record_event(walk, EVENT_ERROR_CHECK, call->expr->span);
    return walk->terms->zero;
}

void launch_from_node(const Call *call, Term *node, const IrType *type, Term *stream) {
    Walk *walk = call->walk;
    const IrType *grid = type, *block = type;
    Request request = {.kernel = member_value(walk, node, type, "func"),
                       .grid = member_address(walk, node, &grid, "gridDim"),
                       .block = member_address(walk, node, &block, "blockDim"),
                       .shared_bytes = member_value(walk, node, type, "sharedMemBytes"),
                       .stream = stream,
                       // A node's attributes are set by later calls.
                       .is_cooperative = term_variable(walk->terms, TRAIT_OPAQUE, 0, 1, NULL),
                       .span = call->expr->span};
    const IrFunction *kernel = any_kernel(walk, request.kernel);
    Term *array = member_value(walk, node, type, "kernelParams");
    if (!kernel || term_is_false(array)) {
        submit_unknown(call, request, node);
        return;
    }
    gather_arguments(call, kernel, array, &request);
    submit(walk, request, DEEPEST_KERNEL_CHOICE);
    if (!call->is_discarded)
        record_event(walk, EVENT_ERROR_CHECK, request.span);
}

void launch_forget_results(Walk *walk, const Launch *launch) {
    Request request = {.arguments = launch->arguments,
                       .count = launch->kernel->parameter_count,
                       .span = launch->span};
    forget_device_memory(walk, &request, launch->kernel);
}
