// std::tuple, whose elements the front end lists as fields.
#include "lint/analysis/models/models.h"

#include "lint/cuda/torch_api.h"

enum { MOST_ELEMENTS = 12 };

typedef struct {
    Term *address;
    const IrType *type;
} Element;

static Element element_of(Walk *walk, Term *tuple, const IrField *field) {
    Term *address = term_plus(walk->terms, tuple, field->offset);
    return field->type->is_reference
               ? (Element){place_load(walk, address, field->type, NULL), field->type->element}
               : (Element){address, field->type};
}

static bool has_elements(const IrType *type) {
    return type && type->field_count && type->field_count <= MOST_ELEMENTS &&
           (g_strcmp0(type->library_name, "std::tuple") == 0 ||
            g_strcmp0(type->library_name, "std::pair") == 0);
}

// Other classes may do more than copy their bytes.
static bool is_assignable(const IrType *to, const IrType *from) {
    to = to->is_reference ? to->element : to;
    return ir_is_aggregate(to)
               ? to->library_name && to->field_count && !is_torch_name(to->library_name) &&
                     g_strcmp0(to->library_name, from->library_name) == 0 && to->size == from->size
               : !ir_is_aggregate(from);
}

// From one argument for each element, or else from another tuple.
static bool list_sources(const Call *call, const IrType *type, Element *sources) {
    int first = call->function->is_method, count = call->count - first;
    const IrType *whole = count == 1 ? argument_type(call, first) : NULL;
    if ((has_elements(whole) ? whole->field_count : count) != type->field_count)
        return false;
    for (int i = 0; i < type->field_count; i++) {
        if (!parameter_type(call, first + (has_elements(whole) ? 0 : i))->is_reference)
            return false;
        sources[i] = has_elements(whole)
                         ? element_of(call->walk, argument(call, first), &whole->fields[i])
                         : (Element){argument(call, first + i), argument_type(call, first + i)};
        if (!is_assignable(type->fields[i].type, sources[i].type))
            return false;
    }
    return true;
}

// A new tuple's references are bound, and an existing one's are assigned through.
static Term *fill(const Call *call, Term *tuple, const IrType *type, bool is_new) {
    Walk *walk = call->walk;
    Element sources[MOST_ELEMENTS];
    if (!tuple || !has_elements(type) || !list_sources(call, type, sources))
        return NULL;
    for (int i = 0; i < type->field_count; i++) {
        const IrField *field = &type->fields[i];
        Element from = sources[i];
        if (is_new && field->type->is_reference) {
            place_store(walk, term_plus(walk->terms, tuple, field->offset), field->type,
                        from.address, NULL);
            continue;
        }
        Element to = element_of(walk, tuple, field);
        if (ir_is_aggregate(to.type))
            place_copy(walk, to.address, from.address, to.type, NULL);
        else
            place_store(
                walk, to.address, to.type,
                convert(walk, place_load(walk, from.address, from.type, NULL), from.type, to.type),
                NULL);
    }
    return tuple;
}

// std::get<float> has no index, and is not followed unless the first element is meant.
static Term *get(const Call *call) {
    const IrType *type = argument_type(call, 0), *wanted = call->function->result_type->element;
    int64_t index = call->function->template_integer;
    if (!has_elements(type) || index >= type->field_count || !wanted)
        return NULL;
    Element element = element_of(call->walk, argument(call, 0), &type->fields[index]);
    return g_str_equal(wanted->spelling, element.type->spelling) ? element.address : NULL;
}

Term *call_tuple(const Call *call) {
    static const char *const makers[] = {"std::make_tuple", "std::tie", NULL};
    const char *name = call->function->name;
    if (g_str_equal(name, "std::get"))
        return get(call);
    if (g_strv_contains(makers, name))
        return fill(call, call->destination, call->function->result_type, true);
    if (g_str_equal(name, "std::tuple::tuple") || g_str_equal(name, "std::tuple::operator="))
        return fill(call, argument(call, 0), argument_type(call, 0),
                    call->function->is_constructor);
    return NULL;
}
