#include "lint/analysis/driver/lasting_state.h"

#include "lint/analysis/driver/caller_arguments.h"
#include "lint/analysis/driver/settled_state.h"
#include "lint/analysis/driver/state_changers.h"
#include "lint/analysis/driver/unset_members.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/place.h"

static Memo bystanders_memo; // functions that seemed to set up a struct, and did not

enum { MOST_SETTERS = 8, STEPS_FOR_SETTER = 40000, STEPS_FOR_FILE = 2000000 };

typedef struct {
    Walk *walk;
    GHashTable *reached; // the identities of the root, and of all that it calls
    GHashTable *run;     // likewise, of the setters
    int setter_count;
    bool as_constructed;
    unsigned replacements; // of Replacement
} Setup;

static void add_closure(Analysis *analysis, GHashTable *identities, const IrFunction *function) {
    const GPtrArray *functions =
        functions_reached(analysis, function_definition(analysis, function, false));
    for (guint i = 0; i < functions->len; i++)
        if (((const IrFunction *)functions->pdata[i])->identity)
            g_hash_table_add(identities,
                             (void *)((const IrFunction *)functions->pdata[i])->identity);
}

static bool is_opaque_handle(const IrType *type) {
    return type->kind == TYPE_POINTER && type->element->kind == TYPE_VOID;
}

typedef struct {
    const IrVariable *handle;
    const IrType *structure;
} Unwrapping;

static bool note_unwrapping(const IrExpr *expr, void *data) {
    Unwrapping *found = data;
    const IrExpr *inner = expr->kind == EXPR_CAST ? expr->operands[0] : NULL;
    if (inner && inner->kind == EXPR_LOAD && inner->operands[0]->variable == found->handle &&
        !found->structure)
        found->structure = struct_behind(expr->type);
    return true;
}

// A C interface passes its context as a `void *`, and casts it back.
static const IrType *record_given(const IrFunction *function, int index) {
    Unwrapping found = {function->parameters[index],
                        struct_behind(function->parameters[index]->type)};
    if (is_opaque_handle(found.handle->type))
        visit_expressions(function->body, note_unwrapping, &found);
    return found.structure;
}

static bool is_struct(const IrType *type, const IrType *structure) {
    return struct_behind(type) && g_str_equal(struct_behind(type)->spelling, structure->spelling);
}

static bool is_given_struct(const IrFunction *function, int index, const IrType *structure) {
    const IrType *given = record_given(function, index);
    return given && function->parameters[index]->type->kind == TYPE_POINTER &&
           is_struct(given, structure);
}

// The parameter through which the function gets or delivers the struct, or the count of them if it
// returns it; else -1.
static int way_in(const IrFunction *function, const IrType *structure) {
    for (int i = 0; i < function->parameter_count; i++) {
        const IrType *type = function->parameters[i]->type;
        if (is_given_struct(function, i, structure) ||
            (type->kind == TYPE_POINTER && type->element->kind == TYPE_POINTER &&
             (is_struct(type->element, structure) || is_opaque_handle(type->element))))
            return i;
    }
    return is_struct(function->result_type, structure) || is_opaque_handle(function->result_type)
               ? function->parameter_count
               : -1;
}

static bool makes_record(const IrFunction *function, const IrType *structure) {
    int way = way_in(function, structure);
    return way >= 0 && (function->is_constructor ? way == 0
                                                 : way == function->parameter_count ||
                                                       !is_given_struct(function, way, structure));
}

// An allocator's `void *` is no handle for the struct that it keeps its books in.
static bool is_device_memory(Walk *walk, Term *pointer) {
    Targets targets = {0};
    if (pointer)
        pointer_targets(walk, pointer, &targets);
    for (int i = 0; i < targets.count; i++)
        if (targets.items[i].object->space == SPACE_DEVICE)
            return true;
    return false;
}

// One that calls itself goes through a tree of structs, at a great cost in steps.
static bool may_run(const Setup *setup, const Changer *changer) {
    Analysis *analysis = setup->walk->analysis;
    const IrFunction *function = changer->function;
    const Reach *reach = function_reach(analysis, function);
    return function->identity && function->is_host && !function->is_kernel &&
           !g_str_equal(function->name, "main") && !reach->calls_itself &&
           !g_hash_table_contains(setup->run, function->identity) &&
           !g_hash_table_contains(setup->reached, function->identity) &&
           !g_hash_table_contains(analysis->too_heavy, function) &&
           !g_hash_table_contains(analysis_memo(analysis, &bystanders_memo), function) &&
           setup->setter_count < MOST_SETTERS && analysis->setup_steps < STEPS_FOR_FILE &&
           (function->is_constructor || (reach->uses_cuda || reach->allocates || reach->calls_unseen
                                             ? changer->holds_memory
                                             : stores_product(&changer->change)));
}

// Of all that the setter tested, only what bears on its arguments is of use later.
static Term *tests_of_arguments(Terms *terms, Term *path) {
    Term *kept = terms->one;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        if (!(test->traits & TRAIT_GUESS) && test->kind != TERM_OR)
            kept = term_and(terms, kept, test);
    }
    return kept;
}

// `structure` and `address` are NULL for a global. Returns the struct's address afterwards, or NULL
// if the call was undone.
static Term *run_setter(Setup *setup, const IrFunction *setter, const IrType *structure,
                        Term *address) {
    Walk *walk = setup->walk;
    Analysis *analysis = walk->analysis;
    int way = structure ? way_in(setter, structure) : -1, count = setter->parameter_count;
    bool is_delivered = way >= 0 && way < count && !is_given_struct(setter, way, structure);
    State before = state_save(walk);
    g_autofree Term **arguments = g_new0(Term *, count + 1);
    for (int i = 0; i < count; i++)
        arguments[i] = i == way && !is_delivered
                           ? address
                           : parameter_value(walk, setter->parameters[i],
                                             setter_argument_traits(analysis, setter, i));
    Term *destination = !setter->result ? NULL
                        : way == count
                            ? address
                            : unknown_value(analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0);
    int64_t start = walk->steps, limit = walk->step_limit;
    walk->step_limit = start + STEPS_FOR_SETTER;
    Term *result = call_function(walk, setter, arguments, count, destination, setter->span);
    // It changes another struct of the type, and what it demands of this one does not last.
    bool is_bystander =
        structure && !walk_is_dead(walk) &&
        (makes_record(setter, structure) ? way == count && is_device_memory(walk, result)
                                         : !has_stored_into(walk, address, before));
    bool is_lost = is_bystander || walk_is_dead(walk);
    if (is_bystander)
        g_hash_table_add(analysis_memo(analysis, &bystanders_memo), (void *)setter);
    if (walk_is_exhausted(walk))
        g_hash_table_add(analysis->too_heavy, (void *)setter);
    analysis->setup_steps += walk->steps - start;
    walk->steps = start;
    walk->step_limit = limit;
    if (is_lost) {
        walk->state = before;
        return NULL;
    }
    setup->setter_count++;
    add_closure(analysis, setup->run, setter);
    if (is_delivered)
        result = place_load(walk, arguments[way], &type_pointer, NULL);
    result = is_delivered || way == count ? assume_allocated(walk, result) : address;
    walk->state.path = tests_of_arguments(walk->terms, walk->state.path);
    return result;
}

static bool is_called_by_another(const GPtrArray *changers, const IrFunction *function,
                                 const Setup *setup) {
    for (guint i = 0; i < changers->len; i++) {
        const Changer *other = changers->pdata[i];
        if (other->function == function || !may_run(setup, other) ||
            (i && ((const Changer *)changers->pdata[i - 1])->function == other->function))
            continue;
        if (g_ptr_array_find((GPtrArray *)functions_reached(setup->walk->analysis, other->function),
                             function, NULL))
            return true;
    }
    return false;
}

// The constructor or the factory that sets the most; NULL if there is none.
static const IrFunction *choose_maker(const Setup *setup, const GPtrArray *changers,
                                      const IrType *structure) {
    const IrFunction *best = NULL;
    int most = 0;
    for (guint i = 0; i < changers->len; i++) {
        const IrFunction *function = ((const Changer *)changers->pdata[i])->function;
        if (!may_run(setup, changers->pdata[i]) || !makes_record(function, structure))
            continue;
        int count =
            function_reach(setup->walk->analysis, function)->uses_cuda ? (int)changers->len : 0;
        for (guint j = 0; j < changers->len; j++)
            count += ((const Changer *)changers->pdata[j])->function == function;
        best = count > most ? function : best;
        most = MAX(most, count);
    }
    return best;
}

static void run_later_setters(Setup *setup, const IrType *structure, Term *address) {
    Walk *walk = setup->walk;
    g_autoptr(GPtrArray) changers =
        changers_of(walk->analysis, &(IrHolder){.structure = structure});
    for (guint i = 0; i < changers->len; i++) {
        const IrFunction *function = ((const Changer *)changers->pdata[i])->function;
        if (!may_run(setup, changers->pdata[i]) || function->is_constructor ||
            makes_record(function, structure) || way_in(function, structure) < 0 ||
            is_own_variable(((const Changer *)changers->pdata[i])->change.place) ||
            is_called_by_another(changers, function, setup))
            continue;
        State before = state_save(walk);
        if (setup->as_constructed)
            add_closure(walk->analysis, setup->run, function);
        else if (run_setter(setup, function, structure, address))
            setup->replacements |= forget_changed_spaces(walk, before);
    }
}

// `is_made` says that a derived class's constructor has run, and with it this one's.
static Term *set_up_struct(Setup *setup, const IrType *structure, Term *address, bool is_made) {
    Walk *walk = setup->walk;
    g_autoptr(GPtrArray) changers =
        changers_of(walk->analysis, &(IrHolder){.structure = structure});
    const IrFunction *maker = is_made ? NULL : choose_maker(setup, changers, structure);
    Term *made = maker ? run_setter(setup, maker, structure, address) : NULL;
    address = made ? made : address;
    if ((made || is_made) && !setup->as_constructed)
        forget_numbers_set_later(walk, address, changers, setup->run);
    else if (made)
        forget_defaults(walk, address, true);
    for (int i = 0; i < structure->field_count; i++)
        if (!structure->fields[i].name && struct_behind(structure->fields[i].type))
            set_up_struct(setup, structure->fields[i].type,
                          term_plus(walk->terms, address, structure->fields[i].offset),
                          made || is_made);
    run_later_setters(setup, structure, address);
    return address;
}

static bool add_global(const IrExpr *expr, void *globals) {
    const IrVariable *variable = expr->variable;
    if (variable && variable->identity && variable->storage != STORAGE_LOCAL &&
        !storage_is_shared(variable->storage) && !variable->type->is_const &&
        !g_ptr_array_find(globals, variable, NULL))
        g_ptr_array_add(globals, (void *)variable);
    return true;
}

static void set_up_globals(Setup *setup, const IrFunction *root) {
    Walk *walk = setup->walk;
    const GPtrArray *functions = functions_reached(walk->analysis, root);
    g_autoptr(GPtrArray) globals = g_ptr_array_new();
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, add_global, globals);
    for (guint i = 0; i < globals->len; i++) {
        g_autoptr(GPtrArray) changers =
            changers_of(walk->analysis, &(IrHolder){.global = globals->pdata[i]});
        for (guint j = 0; j < changers->len; j++) {
            const IrFunction *function = ((const Changer *)changers->pdata[j])->function;
            if (!may_run(setup, changers->pdata[j]) ||
                is_called_by_another(changers, function, setup))
                continue;
            State before = state_save(walk);
            run_setter(setup, function, NULL, NULL);
            forget_changed_spaces(walk, before);
        }
    }
}

StateFound set_up_lasting_state(Walk *walk, const IrFunction *root, Term **arguments,
                                bool as_constructed) {
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) run = g_hash_table_new(g_str_hash, g_str_equal);
    Setup setup = {.walk = walk, .reached = reached, .run = run, .as_constructed = as_constructed};
    add_closure(walk->analysis, reached, root);
    g_autoptr(GArray) structures = g_array_new(FALSE, FALSE, sizeof(LastingStruct));
    walk->quiet = walk->is_setting_up = true;
    for (int i = root->is_constructor; i < root->parameter_count; i++) {
        LastingStruct structure = {record_given(root, i), NULL};
        int setters = setup.setter_count;
        // Nothing ties the sizes of two structs of one kind together, so the second stays unknown.
        for (guint j = 0; structure.type && j < structures->len; j++)
            if (g_array_index(structures, LastingStruct, j).type == structure.type)
                structure.type = NULL;
        if (structure.type)
            structure.address = arguments[i] =
                set_up_struct(&setup, structure.type, arguments[i], false);
        if (setup.setter_count > setters)
            g_array_append_val(structures, structure);
    }
    set_up_globals(&setup, root);
    if (setup.setter_count) {
        // What the root itself changes, it has not yet changed on its first call.
        if (root->identity)
            g_hash_table_add(run, (void *)root->identity);
        settle_state(walk, structures, run);
    }
    for (int i = root->is_constructor; i < root->parameter_count; i++)
        if (record_given(root, i))
            leave_members_unset(walk, record_given(root, i), arguments[i]);
    walk->quiet = walk->is_setting_up = false;
    g_ptr_array_set_size(walk->quietly_written, 0);
    return setup.replacements == REPLACED_ALIKE ? STATE_REPLACED
           : setup.setter_count                 ? STATE_SET_UP
                                                : STATE_NONE;
}

bool is_given_device_state(Analysis *analysis, const IrFunction *function) {
    const IrType *structure =
        function->parameter_count && !function->is_constructor ? record_given(function, 0) : NULL;
    g_autoptr(GPtrArray) changers =
        structure ? changers_of(analysis, &(IrHolder){.structure = structure}) : g_ptr_array_new();
    for (guint i = 0; i < changers->len; i++) {
        const Changer *changer = changers->pdata[i];
        if (changer->holds_memory && function_reach(analysis, changer->function)->uses_cuda)
            return true;
    }
    return false;
}
