#include "lint/analysis/driver/settled_state.h"
#include "lint/analysis/eval/function_summary.h"

#include "lint/analysis/driver/state_changers.h"
#include "lint/analysis/eval/place.h"

enum { DEEPEST_STRUCT = 3 };

typedef struct {
    Walk *walk;
    GHashTable *run;
    GHashTable *settled; // of Object
} Settling;

const IrType *struct_behind(const IrType *type) {
    type = type->kind == TYPE_POINTER ? type->element : type;
    return type->kind == TYPE_STRUCT && !type->library_name && type->size > 0 ? type : NULL;
}

// The one allocation that a pointer may hold; its other values are null or unknown.
static bool find_allocation(Walk *walk, Term *pointer, Target *found) {
    Targets targets;
    pointer_targets(walk, pointer, &targets);
    int count = 0;
    for (int i = 0; i < targets.count; i++) {
        if (targets.items[i].object->origin || targets.items[i].object->variable) {
            *found = targets.items[i];
            count++;
        }
    }
    return count == 1;
}

Term *assume_allocated(Walk *walk, Term *pointer) {
    Target target;
    if (!find_allocation(walk, pointer, &target))
        return pointer->kind == TERM_SYMBOL ? pointer : NULL;
    state_assume(walk, target.condition);
    return term_add(walk->terms, target.object->base, target.offset);
}

static void set_cell(Walk *walk, Object *object, Cell cell, Term *value) {
    cell.value = value ? value : unknown_value(walk->analysis, cell.type, TRAIT_OPAQUE, NULL, 0);
    set_contents(walk, object, contents_write(walk->store.arena, contents_of(walk, object), cell));
}

static bool is_accounted_for(const Changer *changer, GHashTable *run) {
    return changer->function->identity && g_hash_table_contains(run, changer->function->identity);
}

// In an array of structs, the changer may be given any element.
static void forget_range(Walk *walk, Pointer holder, const Changer *changer, bool keeps_pointers) {
    const Contents *contents = contents_of(walk, holder.object);
    int64_t start = holder.offset->value + changer->offset, stride = holder.object->element_size;
    bool repeats = holder.object->origin && stride >= start + changer->size;
    for (const Cell *cell = contents->cells; cell < contents->cells + contents->count; cell++) {
        int64_t offset = repeats ? cell->offset % stride : cell->offset;
        if (offset >= start && offset < start + changer->size &&
            !(keeps_pointers && cell->type->kind == TYPE_POINTER))
            set_cell(walk, holder.object, *cell, NULL);
    }
}

// The numbers beside an allocation describe it, and go only with it.
static bool holds_allocation(Walk *walk, const Object *object, int64_t start, int64_t size) {
    const Contents *contents = contents_of(walk, object);
    for (int i = 0; i < contents->count; i++) {
        const Cell *cell = &contents->cells[i];
        Target target;
        if (cell->offset >= start && cell->offset < start + size &&
            find_allocation(walk, cell->value, &target) && target.object->size)
            return true;
    }
    return false;
}

void forget_defaults(Walk *walk, Term *structure, bool only_zeros) {
    Object *object = pointer_resolve(walk, structure, NULL).object;
    if (!object || (!only_zeros && holds_allocation(walk, object, 0, INT32_MAX)))
        return;
    const Contents *contents = contents_of(walk, object);
    for (const Cell *cell = contents->cells; cell < contents->cells + contents->count; cell++)
        if (cell->type->kind == TYPE_INT
                ? (only_zeros ? term_is_false(cell->value) : cell->value->high <= 0)
                : cell->type->kind == TYPE_BOOL && !only_zeros)
            set_cell(walk, object, *cell, NULL);
}

void forget_numbers_set_later(Walk *walk, Term *structure, const GPtrArray *changers,
                              GHashTable *run) {
    Pointer holder = pointer_resolve(walk, structure, NULL);
    if (!holder.object || !term_is_constant(holder.offset))
        return;
    forget_defaults(walk, structure, false);
    for (guint i = 0; i < changers->len; i++) {
        const Changer *changer = changers->pdata[i];
        if (!changer->function->is_constructor && !is_accounted_for(changer, run) &&
            !holds_allocation(walk, holder.object, holder.offset->value + changer->offset,
                              changer->size))
            forget_range(walk, holder, changer, true);
    }
}

bool has_stored_into(Walk *walk, Term *structure, State before) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    pointer_reachable(walk, structure, objects);
    for (guint i = 0; i < objects->len; i++) {
        const Contents *old = memory_get(before.memory, objects->pdata[i]);
        const Contents *contents = contents_of(walk, objects->pdata[i]);
        for (int j = 0; contents != old && j < contents->count; j++) {
            const Cell *cell = &contents->cells[j];
            const Cell *former = old ? contents_cell(old, cell->offset, cell->type) : NULL;
            if (!former || former->value != cell->value)
                return true;
        }
    }
    return false;
}

unsigned forget_changed_spaces(Walk *walk, State before) {
    unsigned replacements = 0;
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    memory_changes(before.memory, walk->state.memory, objects);
    for (guint i = 0; i < objects->len; i++) {
        const Contents *old = memory_get(before.memory, objects->pdata[i]);
        for (int j = 0; old && j < old->count; j++) {
            const Cell *cell = contents_cell(contents_of(walk, objects->pdata[i]),
                                             old->cells[j].offset, old->cells[j].type);
            Target first, second;
            if (!cell || !find_allocation(walk, old->cells[j].value, &first) ||
                !find_allocation(walk, cell->value, &second) || first.object == second.object)
                continue;
            if (first.object->space != second.object->space) {
                replacements |= REPLACED_IN_OTHER_SPACE;
                set_cell(walk, objects->pdata[i], *cell, NULL);
            } else if (first.object->size && !term_is_constant(first.object->size)) {
                replacements |= REPLACED_ALIKE;
            }
        }
    }
    return replacements;
}

// A device that the setter was told may well be the one that its user is told too.
static void forget_given_device(Walk *walk, Term **device) {
    if (*device && ((*device)->traits & TRAITS_FREE))
        *device = unknown_value(walk->analysis, &type_int, TRAIT_OPAQUE, NULL, 0);
}

// A pointer that is still null is for code out of sight to set.
static void settle_cells(Walk *walk, Object *object) {
    const Contents *contents = contents_of(walk, object);
    if (term_is_false(contents->background))
        set_contents(
            walk, object,
            contents_forget(walk->store.arena, contents, INT64_MIN, INT64_MIN, false,
                            unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0)));
    for (int i = 0; i < contents->count; i++) {
        Cell cell = contents->cells[i];
        Target target;
        if (handle_of(cell.value))
            forget_given_device(walk, &((Handle *)handle_of(cell.value))->device);
        if (cell.type->kind == TYPE_POINTER && find_allocation(walk, cell.value, &target)) {
            target.object->is_optional |= !term_is_true(target.condition);
            set_cell(walk, object, cell, term_add(walk->terms, target.object->base, target.offset));
        } else if (cell.type->kind == TYPE_POINTER
                       ? cell.value->kind != TERM_SYMBOL
                       : cell.type->kind == TYPE_FLOAT || (cell.value->traits & TRAIT_GUESS)) {
            set_cell(walk, object, cell, NULL);
        }
    }
}

static void settle_holder(Settling *settling, const IrHolder *holder, Term *address, int depth);

// std::vector<float *> parts;
// A store to an element is not seen as a change, so only its kind of memory is taken to last.
static void settle_table(Settling *settling, Object *table) {
    Walk *walk = settling->walk;
    if (!table || !memory_get(walk->state.memory, table) ||
        !g_hash_table_add(settling->settled, table))
        return;
    settle_cells(walk, table);
    const Contents *contents = contents_of(walk, table);
    for (int i = 0; i < contents->count; i++)
        if (object_at(walk->analysis, contents->cells[i].value))
            object_at(walk->analysis, contents->cells[i].value)->size = NULL;
}

// A container or a smart pointer holds its data pointer first. `is_inner` is for a member struct,
// whose changes are those of the struct around it.
static void settle_place(Settling *settling, const IrType *type, Term *address, int depth,
                         bool is_inner) {
    Walk *walk = settling->walk;
    bool points = type->kind == TYPE_POINTER || (type->library_name && !type->field_count);
    const IrType *held = points && type->element ? type->element : type;
    Term *target = held != type ? place_load(walk, address, &type_pointer, NULL) : address;
    if (held->kind == TYPE_POINTER)
        settle_table(settling, pointer_resolve(walk, target, NULL).object);
    else if (struct_behind(held) && (held != type || !is_inner))
        settle_holder(settling, &(IrHolder){.structure = held}, target, depth + 1);
    else
        for (int i = 0; type->kind == TYPE_STRUCT && i < type->field_count; i++)
            settle_place(settling, type->fields[i].type,
                         term_plus(walk->terms, address, type->fields[i].offset), depth,
                         type->fields[i].name);
}

static void settle_holder(Settling *settling, const IrHolder *holder, Term *address, int depth) {
    Walk *walk = settling->walk;
    Pointer pointer = pointer_resolve(walk, address, NULL);
    if (!pointer.object || !term_is_constant(pointer.offset) || depth > DEEPEST_STRUCT ||
        !memory_get(walk->state.memory, pointer.object))
        return;
    g_autoptr(GPtrArray) changers = changers_of(walk->analysis, holder);
    for (guint i = 0; i < changers->len; i++) {
        const Changer *changer = changers->pdata[i];
        // Another constructor that allocates makes another object, and this one is no less real.
        const Reach *reach = function_reach(walk->analysis, changer->function);
        bool makes_another = (!changer->holds_memory || reach->uses_cuda || reach->allocates) &&
                             holder->structure && changer->function->is_constructor &&
                             g_strcmp0(changer->function->parameters[0]->type->element->spelling,
                                       holder->structure->spelling) == 0;
        // Of two uploads to one device variable, either may be the last.
        bool is_contested = pointer.object->space != SPACE_HOST && holder->global &&
                            changer->function != ((const Changer *)changers->pdata[0])->function;
        if (is_contested || changer->change.is_registration ||
            (!makes_another && !is_accounted_for(changer, settling->run)))
            forget_range(walk, pointer, changer, false);
    }
    if (g_hash_table_add(settling->settled, pointer.object))
        settle_cells(walk, pointer.object);
    settle_place(settling, holder->global ? holder->global->type : holder->structure, address,
                 depth, !holder->global);
}

void settle_state(Walk *walk, const GArray *structures, GHashTable *run) {
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    Settling settling = {walk, run, settled};
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    memory_changes(NULL, walk->state.memory, changed);
    for (guint i = 0; i < structures->len; i++) {
        const LastingStruct *structure = &g_array_index(structures, LastingStruct, i);
        settle_holder(&settling, &(IrHolder){.structure = structure->type}, structure->address, 0);
    }
    for (guint i = 0; i < changed->len; i++) {
        Object *object = changed->pdata[i];
        if (object->variable && object->variable->identity && !object_is_local(object))
            settle_holder(&settling, &(IrHolder){.global = object->variable}, object->base, 0);
    }
    for (guint i = 0; i < changed->len; i++) {
        Object *object = changed->pdata[i];
        if (g_hash_table_contains(settled, object))
            pointer_reachable(walk, object->base, held);
        else if (!object_is_local(object))
            set_contents(walk, object, NULL);
    }
    // An empty buffer was sized by a default.
    for (guint i = 0; i < held->len; i++) {
        Object *object = held->pdata[i];
        forget_given_device(walk, &object->device);
        if (object->size && object->size->high <= 0)
            object->size = NULL;
    }
}
