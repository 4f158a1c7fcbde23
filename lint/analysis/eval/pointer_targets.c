// Finds the objects that a pointer term points into.
#include "lint/analysis/eval/place.h"

enum { MOST_REACHABLE = 256 };

static Term *address_part(Term *pointer) {
    Term *found = NULL;
    for (int i = 0; i < term_part_count(pointer); i++) {
        if (!(term_part(pointer, i)->traits & TRAIT_ADDRESS))
            continue;
        if (found || term_factor(pointer, i) != 1)
            return NULL;
        found = term_part(pointer, i);
    }
    return found;
}

static void add_targets(Walk *walk, Term *pointer, Term *condition, Targets *targets, int *budget) {
    Terms *terms = walk->terms;
    Term *part = address_part(pointer);
    if (!part || term_is_false(condition) || targets->count == MOST_TARGETS || (*budget)-- <= 0)
        return;
    Term *offset = part == pointer ? terms->zero : term_sub(terms, pointer, part);
    if (part->kind == TERM_CHOICE) {
        Term *test = state_decide(walk, part->args[0]);
        add_targets(walk, term_add(terms, offset, part->args[1]), term_and(terms, condition, test),
                    targets, budget);
        add_targets(walk, term_add(terms, offset, part->args[2]),
                    term_and(terms, condition, term_not(terms, test)), targets, budget);
        return;
    }
    Object *object = object_at(walk->analysis, part);
    // The exits of a loop leave one pointer in several arms.
    for (Target *known = targets->items; known < targets->items + targets->count; known++) {
        if (known->object == object && known->offset == offset) {
            known->condition = term_or(terms, known->condition, condition);
            return;
        }
    }
    if (object)
        targets->items[targets->count++] =
            (Target){object, object->is_indirect ? pointer : offset, condition};
}

void pointer_targets(Walk *walk, Term *pointer, Targets *targets) {
    int budget = 4 * MOST_TARGETS;
    targets->count = 0;
    add_targets(walk, pointer, walk->terms->one, targets, &budget);
}

bool is_first_use(Terms *terms, const Targets *targets, int index) {
    const Object *kept = targets->count == 2 ? targets->items[!index].object : NULL;
    return kept && kept->space == SPACE_UNKNOWN && targets->items[index].object->origin &&
           targets->items[index].condition == term_not(terms, kept->base);
}

Pointer pointer_resolve(Walk *walk, Term *pointer, const IrExpr *source) {
    Targets targets;
    pointer_targets(walk, pointer, &targets);
    Pointer result = {NULL, walk->terms->zero, pointer_name(source)};
    if (targets.count == 1) {
        result.object = targets.items[0].object;
        result.offset = targets.items[0].offset;
        if (!result.name)
            result.name = result.object->name;
    }
    return result;
}

const char *pointer_name(const IrExpr *source) {
    while (source) {
        if (source->kind == EXPR_VARIABLE)
            return source->variable->name;
        // A member that is itself a pointer or an array names the memory better than its struct.
        const IrType *place = source->type->element;
        if (source->kind == EXPR_FIELD && source->text && place &&
            (place->kind == TYPE_POINTER || ir_is_aggregate(place)))
            return source->text;
        if (source->operand_count == 0 || (source->kind == EXPR_CALL && source->function &&
                                           source->function->body && source->function->is_method))
            return NULL;
        source = source->operands[source->kind == EXPR_SEQUENCE ? source->operand_count - 1 : 0];
    }
    return NULL;
}

static void add_reachable(Walk *walk, Term *value, GPtrArray *objects, GHashTable *known) {
    if (!(value->traits & TRAIT_ADDRESS) || objects->len >= MOST_REACHABLE ||
        !term_meet(walk->terms, value))
        return;
    Object *object = object_at(walk->analysis, value);
    for (int i = 0; !object && i < value->count; i++)
        add_reachable(walk, value->args[i], objects, known);
    if (!object || !g_hash_table_add(known, object))
        return;
    g_ptr_array_add(objects, object);
    const Contents *contents = contents_of(walk, object);
    for (int i = 0; i < contents->count; i++)
        add_reachable(walk, contents->cells[i].value, objects, known);
}

void pointer_reachable(Walk *walk, Term *value, GPtrArray *objects) {
    if (!(value->traits & TRAIT_ADDRESS))
        return;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < objects->len; i++)
        g_hash_table_add(known, objects->pdata[i]);
    term_start_traversal(walk->terms);
    add_reachable(walk, value, objects, known);
}

Term *pointer_to_symbol(Walk *walk, Term *pointer) {
    Pointer symbol = pointer_resolve(walk, pointer, NULL);
    if (symbol.object && symbol.object->on_device)
        return term_add(walk->terms, symbol.object->on_device->base, symbol.offset);
    return symbol.object && symbol.object->space == SPACE_MANAGED
               ? pointer
               : unknown_value(walk->analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0);
}

Term *pointer_is_set(Walk *walk, Term *pointer) {
    Targets targets;
    pointer_targets(walk, pointer, &targets);
    return targets.count == 1 ? targets.items[0].condition : walk->terms->one;
}
