#include "lint/analysis/models/iterators.h"

#include "lint/analysis/models/library_work.h"

#include <string.h>

static bool is_named_any(const char *name, const char *const *names) {
    return name && g_strv_contains(names, name);
}

// The type that an iterator's base class or wrapper stands for.
static const IrType *unwrapped(const IrType *type) {
    static const char *const wrappers[] = {"thrust::iterator_facade", "thrust::iterator_adaptor",
                                           "thrust::detail::normal_iterator",
                                           "__gnu_cxx::__normal_iterator", NULL};
    while (is_named_any(type->library_name, wrappers) && type->element)
        type = type->element;
    return type;
}

static bool is_counter(const IrType *type) {
    static const char *const names[] = {"thrust::counting_iterator", "cuda::counting_iterator",
                                        "cub::CountingInputIterator", NULL};
    return is_named_any(type->library_name, names) && type->element &&
           type->element->kind == TYPE_INT;
}

static bool is_pointer(const IrType *type) {
    static const char *const names[] = {"thrust::device_ptr", "thrust::pointer", NULL};
    return (type->kind == TYPE_POINTER || is_named_any(type->library_name, names)) &&
           type->element && type->element->size > 0;
}

bool is_iterator(const IrType *type) {
    const char *name = type->library_name;
    return is_pointer(unwrapped(type)) ||
           (name && (strstr(name, "iterator") || strstr(name, "Iterator")));
}

// An adaptor is of the system of the iterators that it is made from, which its spelling lists.
static System system_of(const IrType *type) {
    const char *spelling = type->spelling;
    if (strstr(spelling, "device_ptr<") || strstr(spelling, "cuda_cub::"))
        return SYSTEM_DEVICE;
    if (strstr(spelling, "thrust::pointer<"))
        return SYSTEM_UNKNOWN;
    if (strchr(spelling, '*') || g_str_has_prefix(spelling, "std::"))
        return SYSTEM_HOST;
    return strstr(spelling, "counting_iterator") || strstr(spelling, "constant_iterator") ||
                   strstr(spelling, "discard_iterator")
               ? SYSTEM_ANY
               : SYSTEM_UNKNOWN;
}

static const IrType *position_type(Iterator iterator) {
    return iterator.counts ? iterator.item : &type_pointer;
}

Iterator iterator_argument(const Call *call, int index) {
    const IrType *given = argument_type(call, index), *type = unwrapped(given);
    Iterator iterator = {.counts = is_counter(type), .system = system_of(type)};
    if (!iterator.counts && !is_pointer(type))
        return iterator;
    iterator.item = type->element;
    bool is_value = given == parameter_type(call, index) && !ir_is_aggregate(given);
    iterator.position =
        is_value ? argument(call, index)
                 : place_load(call->walk, argument(call, index), position_type(iterator), NULL);
    return iterator;
}

static int64_t step_of(Iterator iterator) {
    return iterator.counts ? 1 : iterator.item->size;
}

Term *iterator_distance(Terms *terms, Iterator first, Iterator last) {
    if (!first.item || !last.item)
        return NULL;
    return term_div(terms, term_sub(terms, last.position, first.position),
                    term_constant(terms, step_of(first)));
}

static Term *give(const Call *call, Term *place, const IrType *type, Term *position) {
    place_store(call->walk, place, type, position, NULL);
    return place;
}

static Term *construct(const Call *call, Term *place, const IrType *made, int index) {
    made = unwrapped(made);
    if (call->count != index + 1)
        return NULL;
    if (is_counter(made) && argument_type(call, index)->kind == TYPE_INT)
        return give(call, place, made->element, argument_value(call, index));
    Iterator source = iterator_argument(call, index);
    return source.item && (is_counter(made) || is_pointer(made))
               ? give(call, place, position_type(source), source.position)
               : NULL;
}

// An element of a device_vector is fetched or stored by a copy that waits.
static Term *use_reference(const Call *call, const char *method) {
    Walk *walk = call->walk;
    const IrType *item = argument_type(call, 0)->element;
    if (walk->run || !item || !g_str_has_prefix(method, "operator") ||
        g_str_equal(method, "operator&"))
        return NULL;
    bool is_conversion = g_str_has_prefix(method, "operator ");
    Work work = work_begin(call);
    work_on_device(&work,
                   (Array){place_load(walk, argument(call, 0), &type_pointer, NULL), 0,
                           term_constant(walk->terms, item->size), item->alignment,
                           .reads = !g_str_equal(method, "operator="), .writes = !is_conversion});
    work_submit(&work, walk->terms->zero, false, walk->terms->one);
    return is_conversion ? unknown_result(call, TRAIT_OPAQUE) : argument(call, 0);
}

static Term *call_memory(const Call *call, const char *method) {
    Walk *walk = call->walk;
    const IrType *item = call->function->result_type->element;
    if (g_str_equal(method, "device_free") && !walk->run) {
        record_event(walk, EVENT_SYNC, call->expr->span);
        release(walk, place_load(walk, argument(call, 0), &type_pointer, NULL),
                argument_source(call, 0), SPACE_DEVICE, call->function->name, call->expr->span);
        return walk->terms->zero;
    }
    if (!g_str_equal(method, "device_malloc") || !item || !call->destination)
        return NULL;
    Object *object =
        allocate(walk, SPACE_DEVICE, term_scale(walk->terms, argument(call, 0), MAX(item->size, 1)),
                 call->function->name, call->expr->span);
    object->name = pointer_name(call->expr->destination);
    object->element_size = item->size;
    return give(call, call->destination, &type_pointer, object->base);
}

static Term *call_arithmetic(const Call *call, const char *method) {
    static const char *const forward[] = {"operator+", "operator[]", "operator*", "next", NULL};
    Terms *terms = call->walk->terms;
    bool is_minus = g_str_equal(method, "operator-"), is_distance = g_str_equal(method, "distance");
    if (call->count == 0 || (!is_minus && !is_distance && !g_strv_contains(forward, method)))
        return NULL;
    Iterator first = iterator_argument(call, 0);
    if (call->count == 2 && is_iterator(argument_type(call, 1)) && (is_minus || is_distance)) {
        Iterator second = iterator_argument(call, 1);
        return is_minus ? iterator_distance(terms, second, first)
                        : iterator_distance(terms, first, second);
    }
    if (!first.item || !call->destination ||
        (call->count > 1 && argument_type(call, 1)->kind != TYPE_INT))
        return NULL;
    Term *steps = call->count > 1 ? argument_value(call, 1) : terms->zero;
    return give(
        call, call->destination, position_type(first),
        term_add_scaled(terms, first.position, steps, is_minus ? -step_of(first) : step_of(first)));
}

Term *call_iterator(const Call *call) {
    const char *name = call->function->name;
    if (!g_str_has_prefix(name, "thrust::") && !g_str_has_prefix(name, "__gnu_cxx::") &&
        !strstr(name, "ounting") && !g_str_has_suffix(name, "std::distance"))
        return NULL;
    // The name of a conversion may hold a qualified type.
    const char *method =
        strstr(name, "::operator ") ? strstr(name, "::operator ") + 2 : method_name(call);
    if (g_str_has_prefix(name, "thrust::reference::") ||
        g_str_has_prefix(name, "thrust::device_reference::"))
        return call->function->is_constructor ? NULL : use_reference(call, method);
    if (call->function->is_constructor)
        return construct(call, argument(call, 0), argument_type(call, 0), 1);
    if (g_str_equal(method, "make_counting_iterator") && call->destination)
        return construct(call, call->destination, call->function->result_type, 0);
    Term *value = call_memory(call, method);
    return value ? value : call_arithmetic(call, method);
}
