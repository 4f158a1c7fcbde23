// c10::ArrayRef, which is a pointer and a length, and c10::irange.
#include "lint/analysis/models/torch.h"
#include "lint/ir/visit.h"

#include <string.h>

typedef struct {
    Term *data, *length;
} List;

static List list_at(Walk *walk, Term *place) {
    return (List){
        place_load(walk, place, &type_pointer, NULL),
        place_load(walk, term_plus(walk->terms, place, type_pointer.size), &type_size, NULL)};
}

static Term *store_list(Walk *walk, Term *place, List list) {
    place_store(walk, place, &type_pointer, list.data, NULL);
    place_store(walk, term_plus(walk->terms, place, type_pointer.size), &type_size, list.length,
                NULL);
    return place;
}

static Object *array_of(Walk *walk, Term *const *items, int count) {
    Object *array = object_new(walk->analysis, SPACE_HOST, NULL, NULL, (Span){0});
    for (int i = 0; i < count; i++)
        array->initial = contents_write(walk->analysis->arena, array->initial,
                                        (Cell){i * type_size.size, &type_size, items[i]});
    return array;
}

static Object *array_of_sizes(Walk *walk, Shape *shape) {
    Object *array = array_of(walk, shape->first, shape->leading);
    g_hash_table_insert(tensors_of(walk)->lists, array, shape);
    return array;
}

Term *give_sizes(const Call *call, Shape *shape) {
    if (!shape->list)
        shape->list = array_of_sizes(call->walk, shape);
    return store_list(call->walk, result_place(call), (List){shape->list->base, shape->dim});
}

Term *give_list(const Call *call, Term *const *items, int count) {
    Walk *walk = call->walk;
    return store_list(
        walk, result_place(call),
        (List){array_of(walk, items, count)->base, term_constant(walk->terms, count)});
}

// The shape that the list still holds, whole and unchanged; else NULL.
static Shape *listed_shape(Walk *walk, List list) {
    Object *array = object_at(walk->analysis, list.data);
    Shape *shape = array ? g_hash_table_lookup(tensors_of(walk)->lists, array) : NULL;
    return shape && list.length == shape->dim && contents_of(walk, array) == array->initial ? shape
                                                                                            : NULL;
}

static bool note_item_name(const IrExpr *expr, void *names) {
    if (expr->kind != EXPR_STORE || expr->type->kind != TYPE_INT ||
        expr->operands[0]->kind == EXPR_FIELD)
        return true;
    const IrExpr *item = without_casts(expr->operands[1]);
    bool is_plain = item->kind == EXPR_LOAD && item->operands[0]->kind == EXPR_VARIABLE;
    g_ptr_array_add(names, is_plain ? (void *)item->operands[0]->variable->name : NULL);
    return false;
}

// NULL unless every size has a name or is a number.
static const char *shape_text(Walk *walk, const Shape *shape, const IrExpr *source) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    visit_expression(source, note_item_name, names);
    g_autoptr(GString) text = g_string_new("shape [");
    for (int i = 0; i < shape->rank; i++) {
        const Term *size = shape->first[i];
        const char *name = (int)names->len == shape->rank ? names->pdata[i] : NULL;
        name = name ? name : size->kind == TERM_SYMBOL ? size->symbol->name : NULL;
        g_string_append(text, i ? ", " : "");
        if (name)
            g_string_append(text, name);
        else if (term_is_constant(size))
            g_string_append_printf(text, "%" G_GINT64_FORMAT, size->value);
        else
            return NULL;
    }
    return arena_printf(walk->analysis->arena, "%s]", text->str);
}

Shape *shape_of_list(const Call *call, int index) {
    Walk *walk = call->walk;
    List list = list_at(walk, argument(call, index));
    Shape *shape = listed_shape(walk, list);
    if (shape)
        return shape;
    if (!term_is_constant(list.length) || list.length->value < 0 || list.length->value > MOST_DIMS)
        return shape_of_count(walk, NULL);
    Term *sizes[MOST_DIMS];
    for (int i = 0; i < list.length->value; i++)
        sizes[i] = place_load(walk, term_plus(walk->terms, list.data, i * type_size.size),
                              &type_size, NULL);
    shape = shape_of_sizes(walk, sizes, (int)list.length->value);
    shape->text = shape_text(walk, shape, argument_source(call, index));
    return shape;
}

static List list_from_arguments(const Call *call, const IrType *item) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    Term *first = argument(call, 1), *second = argument(call, 2);
    const IrType *given = argument_type(call, 1);
    if (call->count == 1)
        return (List){terms->zero, terms->zero};
    if (call->count == 3 && parameter_type(call, 2)->kind == TYPE_POINTER)
        return (List){first, term_div(terms, term_sub(terms, second, first),
                                      term_constant(terms, MAX(item->size, 1)))};
    if (call->count == 3)
        return (List){first, second};
    if (g_str_equal(given->spelling, item->spelling))
        return (List){first, terms->one};
    if (given->kind == TYPE_ARRAY || g_strcmp0(given->library_name, "std::array") == 0)
        return (List){first, term_constant(terms, given->count)};
    return list_at(walk, first);
}

static Term *item_of(const Call *call, List list, Term *index, const IrType *item) {
    Walk *walk = call->walk;
    Shape *shape = listed_shape(walk, list);
    if (!shape)
        return term_add_scaled(walk->terms, list.data, index, item->size);
    Term *place = result_place(call);
    place_store(walk, place, &type_size, shape_size(walk, shape, index), NULL);
    return place;
}

static Term *copy_to_vector(const Call *call, List list, const IrType *item) {
    Walk *walk = call->walk;
    Shape *shape = listed_shape(walk, list);
    Object *array = shape ? array_of_sizes(walk, shape) : array_of(walk, NULL, 0);
    if (!shape)
        place_copy_bytes(walk, array->base, list.data,
                         term_scale(walk->terms, list.length, item->size));
    return store_list(walk, result_place(call), (List){array->base, list.length});
}

Term *call_list(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const IrType *item = argument_type(call, 0)->element;
    const char *method = method_name(call);
    if (!item)
        return NULL;
    if (call->function->is_constructor)
        return store_list(walk, argument(call, 0), list_from_arguments(call, item));
    List list = list_at(walk, argument(call, 0));
    if (g_str_equal(method, "size"))
        return list.length;
    if (g_str_equal(method, "empty"))
        return term_eq(terms, list.length, terms->zero);
    if (g_str_equal(method, "operator[]") || g_str_equal(method, "at") ||
        g_str_equal(method, "front"))
        return item_of(call, list, argument(call, 1), item);
    if (g_str_equal(method, "back"))
        return item_of(call, list, term_plus(terms, list.length, -1), item);
    if (g_str_equal(method, "vec"))
        return copy_to_vector(call, list, item);
    Term *skipped = strstr(method, "end") ? list.length : argument(call, 1);
    Term *pointer = term_add_scaled(terms, list.data, skipped, item->size);
    if (g_str_equal(method, "slice"))
        return store_list(walk, result_place(call),
                          (List){pointer, call->count == 3
                                              ? argument(call, 2)
                                              : term_sub(terms, list.length, skipped)});
    return call->expr->type->kind == TYPE_POINTER && !call->destination ? pointer : NULL;
}

// A range is its first number and its end. A loop over it asks for `size` and `operator[]`.
Term *call_range(const Call *call, TorchClass kind) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const IrType *number =
        (kind == TORCH_RANGE ? argument_type(call, 0) : call->function->result_type)->element;
    if (!number)
        return NULL;
    if (kind != TORCH_RANGE) {
        Term *first = call->count == 2 ? argument_value(call, 0) : terms->zero;
        place_store(walk, call->destination, number, first, NULL);
        place_store(walk, term_plus(terms, call->destination, number->size), number,
                    argument_value(call, call->count - 1), NULL);
        return call->destination;
    }
    Term *first = place_load(walk, argument(call, 0), number, NULL);
    Term *end = place_load(walk, term_plus(terms, argument(call, 0), number->size), number, NULL);
    if (g_str_equal(method_name(call), "size"))
        return term_max(terms, terms->zero, term_sub(terms, end, first));
    if (!g_str_equal(method_name(call), "operator[]"))
        return NULL;
    place_store(walk, result_place(call), number, term_add(terms, first, argument(call, 1)), NULL);
    return result_place(call);
}
