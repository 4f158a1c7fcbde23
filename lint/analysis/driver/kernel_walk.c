#include "lint/analysis/driver/kernel_walk.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/place.h"
#include "lint/analysis/kernel/held_accesses.h"

enum { KERNEL_STEPS = 3000000 };

static void make_indices(Terms *terms, KernelRun *run) {
    run->thread_rank = terms->zero;
    for (int axis = 3; axis-- > 0;) {
        run->thread[axis] = term_variable(terms, TRAIT_THREAD, 0, run->block[axis] - 1, NULL);
        run->block_index[axis] =
            run->open_grid[axis]
                ? term_variable(terms, TRAIT_BLOCK | TRAIT_OPEN, 0, INT32_MAX, NULL)
                : term_variable(terms, TRAIT_BLOCK, 0, run->grid[axis] - 1, NULL);
        run->thread_rank =
            term_add_scaled(terms, run->thread[axis], run->thread_rank, run->block[axis]);
    }
}

// A struct is copied into each thread's own parameter.
static Term *pass_argument(Walk *walk, const Launch *launch, int index) {
    const IrVariable *parameter = launch->kernel->parameters[index];
    Term *given = launch->arguments ? substitute(walk->run->sizes, launch->arguments[index]) : NULL;
    if (!ir_is_aggregate(parameter->type))
        return given ? given : parameter_value(walk, parameter, TRAIT_PARAMETER);
    Term *own = parameter_value(walk, parameter, TRAIT_PARAMETER);
    Pointer source = given ? pointer_resolve(walk, given, NULL) : (Pointer){0};
    if (!source.object || !term_is_constant(source.offset))
        return own;
    const Contents *from = contents_of(walk, source.object);
    const Contents *contents = contents_new(
        walk->store.arena, source.offset == walk->terms->zero
                               ? from->background
                               : unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0));
    for (int i = 0; i < from->count; i++) {
        Cell cell = from->cells[i];
        cell.offset -= source.offset->value;
        cell.value = substitute(walk->run->sizes, cell.value);
        if (cell.offset >= 0 && cell.offset < parameter->type->size)
            contents = contents_write(walk->store.arena, contents, cell);
    }
    set_contents(walk, object_at(walk->analysis, own), contents);
    return own;
}

static void list_pointers(Walk *walk, Term *value, const char *name) {
    Pointer pointer = pointer_resolve(walk, value, NULL);
    if (pointer.object && pointer.object->space == SPACE_THREAD) {
        const Contents *contents = contents_of(walk, pointer.object);
        for (int i = 0; i < contents->count; i++)
            list_pointers(walk, contents->cells[i].value, NULL);
    } else if (pointer.object) {
        pointer.name = name ? name : pointer.name;
        g_ptr_array_add(walk->run->pointers,
                        arena_copy(walk->run->arena, &pointer, sizeof pointer));
    }
}

int kernel_allowance(Analysis *analysis, const IrFunction *kernel) {
    enum { USUAL_FUNCTIONS = 500, MOST = 4 };
    return CLAMP((int)functions_reached(analysis, kernel)->len / USUAL_FUNCTIONS, 1, MOST);
}

KernelOutcome kernel_walk(Analysis *analysis, KernelRun *run, Term *path) {
    const Launch *launch = run->launch;
    const IrFunction *kernel = launch->kernel;
    run->counters = arena_list(run->arena);
    run->accesses = arena_list(run->arena);
    run->unset_uses = arena_list(run->arena);
    run->barriers = arena_list(run->arena);
    run->ordering = ordering_new(analysis->terms, run->arena);
    run->index_tests = arena_list(run->arena);
    run->stride_loops = arena_list(run->arena);
    run->products = arena_list(run->arena);
    run->pointers = arena_list(run->arena);
    run->unfollowed = arena_list(run->arena);
    make_indices(analysis->terms, run);

    Walk walk;
    walk_init(&walk, analysis, run->arena,
              (int64_t)KERNEL_STEPS * kernel_allowance(analysis, kernel));
    Frame outside = {0};
    walk.frame = &outside;
    walk.run = run;
    walk.ground = launch->ground;
    walk.state = (State){launch->memory, path};
    set_contents(&walk, analysis->phases, analysis->phases->initial);
    Term **arguments = ARENA_ARRAY(run->arena, Term *, kernel->parameter_count);
    for (int i = 0; i < kernel->parameter_count; i++)
        arguments[i] = pass_argument(&walk, launch, i);
    for (int i = 0; launch->arguments && i < kernel->parameter_count; i++)
        list_pointers(&walk, arguments[i], launch->argument_names[i]);
    run->arguments = arguments;
    run->entry_memory = state_save(&walk).memory;
    call_function(&walk, kernel, arguments, kernel->parameter_count, NULL, launch->span);
    mark_held_accesses(analysis->terms, run);
    if (walk_is_exhausted(&walk))
        record_unchecked(&walk, "it is too large to follow to its end", kernel->span);
    else if (walk_is_dead(&walk) && walk.ended_paths && ir_unit_is_made_up(kernel->unit))
        record_unchecked(&walk,
                         "nothing instantiates it, and made-up arguments fail its assertions",
                         kernel->span);
    return (KernelOutcome){walk.steps, walk.unchecked, walk.unchecked_span};
}

static const Access *keep(Analysis *analysis, const Access *access) {
    Access *copy = arena_copy(analysis->arena, access, sizeof *access);
    copy->calls = NULL;
    return copy;
}

static void add_to_use(Analysis *analysis, Use *use, const Access *access) {
    bool reads = access->kind == ACCESS_READ ||
                 (access->kind == ACCESS_ATOMIC && !access->ignores_old_value);
    bool writes = access->kind == ACCESS_WRITE || access->kind == ACCESS_ATOMIC;
    use->escapes |= access->kind == ACCESS_ESCAPE;
    if (writes && access->object->starts_unset)
        g_ptr_array_add(use->writes, (void *)keep(analysis, access));
    if ((!(reads && !use->read) && !(writes && !use->write)) ||
        (access->object->space != SPACE_UNKNOWN &&
         SOLVE(analysis->solver, NULL, access->guard) == ANSWER_NO))
        return;
    const Access *kept = keep(analysis, access);
    if (reads && !use->read && !use->write && !use->escapes)
        use->unprepared_read = kept;
    if (reads && !use->read)
        use->read = kept;
    if (writes && !use->write)
        use->write = kept;
}

GPtrArray *kernel_uses(Analysis *analysis, const KernelRun *run) {
    KernelRun *shape = ARENA_NEW(analysis->arena, KernelRun);
    *shape = (KernelRun){.sizes = run->sizes,
                         .picked = run->picked,
                         .is_grid_assumed = run->is_grid_assumed,
                         .is_block_assumed = run->is_block_assumed};
    for (int axis = 0; axis < 3; axis++) {
        shape->thread[axis] = run->thread[axis];
        shape->block_index[axis] = run->block_index[axis];
    }
    GPtrArray *uses = arena_list(analysis->arena);
    g_autoptr(GHashTable) by_object = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->object->space == SPACE_SHARED || access->object->space == SPACE_THREAD)
            continue;
        Use *use = g_hash_table_lookup(by_object, access->object);
        if (!use) {
            use = arena_copy(analysis->arena,
                             &(Use){.object = access->object,
                                    .writes = arena_list(analysis->arena),
                                    .run = shape},
                             sizeof(Use));
            g_hash_table_insert(by_object, access->object, use);
            g_ptr_array_add(uses, use);
        }
        add_to_use(analysis, use, access);
    }
    return uses;
}
