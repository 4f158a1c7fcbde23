// Vectors, strings, arrays, smart pointers and iterators of the standard library and Thrust.
// Each is modelled as its data pointer, and for a sequence then its length.
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/unset_values.h"
#include "lint/analysis/models/iterators.h"
#include "lint/analysis/models/library_work.h"

#include <string.h>

typedef enum { KIND_NONE, KIND_SEQUENCE, KIND_ARRAY, KIND_POINTER } Kind;

static bool is_any(const char *name, const char *list) {
    size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name))
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static Kind kind_of(const IrType *type) {
    const char *name = type ? type->library_name : NULL;
    if (!name)
        return KIND_NONE;
    if (is_any(name, " std::vector std::basic_string thrust::host_vector thrust::device_vector "
                     "thrust::universal_vector thrust::detail::vector_base "))
        return type->element && type->element->kind != TYPE_BOOL ? KIND_SEQUENCE : KIND_NONE;
    if (is_any(name, " std::array cuda::std::array "))
        return KIND_ARRAY;
    return is_any(name,
                  " std::unique_ptr std::shared_ptr std::__shared_ptr std::__shared_ptr_access "
                  "std::reference_wrapper __gnu_cxx::__normal_iterator thrust::device_ptr "
                  "thrust::pointer cuda::stream_ref ")
               ? KIND_POINTER
               : KIND_NONE;
}

// Any allocator but the default ones may hand out memory that the device can reach.
static Space space_of(const IrType *type) {
    const char *spelling = type->spelling;
    int depth = 0;
    for (const char *at = spelling; *at; at++) {
        depth += (*at == '<') - (*at == '>');
        if (*at == ',' && depth == 1 &&
            (g_str_has_prefix(at, ", thrust::device_allocator<") ||
             g_str_has_prefix(at, ", thrust::device_malloc_allocator<")))
            return SPACE_DEVICE;
        if (*at == ',' && depth == 1 && !g_str_has_prefix(at, ", std::allocator<") &&
            !g_str_has_prefix(at, ", std::char_traits<"))
            return SPACE_UNKNOWN;
    }
    return g_str_has_suffix(type->library_name, "device_vector") ? SPACE_DEVICE
           : strstr(spelling, "universal")                       ? SPACE_UNKNOWN
                                                                 : SPACE_HOST;
}

static Term *data_of(Walk *walk, Term *self) {
    return place_load(walk, self, &type_pointer, NULL);
}

static Term *length_of(Walk *walk, Term *self) {
    return place_load(walk, term_plus(walk->terms, self, type_pointer.size), &type_size, NULL);
}

static void set_sequence(Walk *walk, Term *self, Term *data, Term *length) {
    place_store(walk, self, &type_pointer, data, NULL);
    place_store(walk, term_plus(walk->terms, self, type_pointer.size), &type_size, length, NULL);
}

static Term *fill_sequence(const Call *call, const IrType *type, Term *length) {
    Walk *walk = call->walk;
    Term *bytes = term_scale(walk->terms, length, type->element->size);
    // An empty member may be filled by any other method, but a local one is seen to grow.
    const Object *self = object_at(walk->analysis, argument(call, 0));
    bool stays_empty = space_of(type) == SPACE_DEVICE && self && object_is_local(self) &&
                       self->variable->name && self->variable->type->library_name;
    bool is_exact =
        (length != walk->terms->zero || stays_empty) && !strstr(type->library_name, "string");
    Object *object = allocate(walk, space_of(type), is_exact ? bytes : NULL, type->library_name,
                              call->expr->span);
    object->name = pointer_name(argument_source(call, 0));
    object->element_size = type->element->size;
    object->starts_unset = false;
    object->is_size_scaled = true;
    set_sequence(walk, argument(call, 0), object->base, length);
    return object->base;
}

static Term *unknown_length(const Call *call) {
    return term_variable(call->walk->terms, TRAIT_OPAQUE, 0, INT32_MAX, NULL);
}

// Thrust copies a range to or from the device with the runtime, by the types of the two sides.
static bool assign_across(const Call *call, const IrType *type) {
    Terms *terms = call->walk->terms;
    Iterator first = iterator_argument(call, 1);
    Term *length =
        call->count > 2 ? iterator_distance(terms, first, iterator_argument(call, 2)) : NULL;
    bool is_to_device = space_of(type) == SPACE_DEVICE,
         is_from_device = first.system == SYSTEM_DEVICE;
    if (!length || (length->traits & TRAIT_ADDRESS) || (!is_to_device && !is_from_device))
        return false;
    Term *data = fill_sequence(call, type, length);
    Term *bytes = term_scale(terms, length, MIN(first.item->size, type->element->size));
    if (!first.counts && first.system != SYSTEM_UNKNOWN)
        work_transfer(call, (Array){data, 0, .bytes = bytes},
                      (Array){first.position, 1, .bytes = bytes},
                      !is_to_device    ? DIRECTION_DEVICE_TO_HOST
                      : is_from_device ? DIRECTION_DEVICE_TO_DEVICE
                                       : DIRECTION_HOST_TO_DEVICE,
                      NULL);
    return true;
}

static Term *assign_sequence(const Call *call, const IrType *type) {
    Walk *walk = call->walk;
    const IrType *given = parameter_type(call, 1),
                 *source = given->is_reference ? given->element : given;
    bool is_list = g_strcmp0(source->library_name, "std::initializer_list") == 0;
    if (call->count > 1 && (kind_of(source) == KIND_SEQUENCE || is_list)) {
        Term *data = data_of(walk, argument(call, 1)), *length = length_of(walk, argument(call, 1));
        if (!is_list && !source->is_const && space_of(source) == space_of(type)) {
            set_sequence(walk, argument(call, 0), data, length);
            set_sequence(walk, argument(call, 1), walk->terms->zero, walk->terms->zero);
        } else {
            place_copy_bytes(walk, fill_sequence(call, type, length), data,
                             term_scale(walk->terms, length, type->element->size));
        }
    } else if (call->count < 3 || !assign_across(call, type)) {
        if (space_of(type) != SPACE_DEVICE)
            access_on_host(call);
        fill_sequence(call, type,
                      call->count == 1                             ? walk->terms->zero
                      : given->kind == TYPE_INT && given->size > 1 ? argument(call, 1)
                                                                   : unknown_length(call));
    }
    return argument(call, 0);
}

// Such a class is copied and moved by its own code, which the library calls out of sight.
static bool has_destructor(const Call *call, const IrType *type) {
    const GPtrArray *functions = call->function->unit->functions;
    for (guint i = 0; type->kind == TYPE_STRUCT && i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->is_method && strchr(function->name, '~') && function->parameter_count &&
            g_str_equal(function->parameters[0]->type->element->spelling, type->spelling))
            return true;
    }
    return false;
}

// A sequence that grows keeps its object, whose size is then no longer known.
static Term *grow_sequence(const Call *call, const IrType *type, const char *method) {
    Walk *walk = call->walk;
    Term *self = argument(call, 0), *data = data_of(walk, self), *length = length_of(walk, self);
    bool is_resize = is_any(method, " resize ");
    if (is_resize && (length == walk->terms->zero || length->kind == TERM_SYMBOL))
        return fill_sequence(call, type, argument(call, 1));
    Object *object = pointer_resolve(walk, data, NULL).object;
    if (object)
        object->size = NULL;
    bool appends = is_any(method, " push_back emplace_back ");
    Term *end = term_add_scaled(walk->terms, data, length, type->element->size);
    if (appends && has_destructor(call, type->element))
        for (int i = 1; i < call->count; i++)
            havoc_reachable(walk, argument(call, i), false, true, call->expr->span);
    if (appends && call->count == 2 && !has_destructor(call, type->element) &&
        parameter_type(call, 1)->element &&
        parameter_type(call, 1)->element->size == type->element->size)
        place_copy(walk, end, argument(call, 1), type->element, NULL);
    else if (!is_any(method, " reserve "))
        place_forget(walk, data, NULL, NULL);
    if (!is_any(method, " reserve "))
        set_sequence(walk, self, data,
                     appends     ? term_plus(walk->terms, length, 1)
                     : is_resize ? argument(call, 1)
                                 : unknown_length(call));
    return appends ? end : unknown_result(call, TRAIT_OPAQUE);
}

// A pointer that is returned as it is, or inside an iterator or a Thrust pointer.
static Term *give_pointer(const Call *call, Term *pointer) {
    if (call->destination)
        place_store(call->walk, call->destination, &type_pointer, pointer, NULL);
    return pointer;
}

static Term *view_elements(const Call *call, const IrType *type, const char *method, Term *data,
                           Term *length) {
    Terms *terms = call->walk->terms;
    int64_t size = type->element->size;
    if (is_any(method, " size length "))
        return length;
    if (is_any(method, " empty "))
        return term_eq(terms, length, terms->zero);
    if (is_any(method, " data c_str begin cbegin front "))
        return give_pointer(call, data);
    if (is_any(method, " end cend back "))
        return give_pointer(
            call, term_add_scaled(terms, data, term_plus(terms, length, method[0] == 'b' ? -1 : 0),
                                  size));
    if (is_any(method, " operator[] at "))
        return give_pointer(call, term_add_scaled(terms, data, argument(call, 1), size));
    return NULL;
}

static Term *call_sequence(const Call *call, const IrType *type, const char *method) {
    Walk *walk = call->walk;
    if (call->function->is_constructor || is_any(method, " operator= assign "))
        return assign_sequence(call, type);
    Term *data = data_of(walk, argument(call, 0));
    if (method[0] == '~') {
        if (space_of(type) != SPACE_UNKNOWN)
            release(walk, data, argument_source(call, 0), space_of(type), call->function->name,
                    call->expr->span);
        return walk->terms->zero;
    }
    if (is_any(method, " swap ")) {
        Term *length = length_of(walk, argument(call, 0));
        set_sequence(walk, argument(call, 0), data_of(walk, argument(call, 1)),
                     length_of(walk, argument(call, 1)));
        set_sequence(walk, argument(call, 1), data, length);
        return walk->terms->zero;
    }
    if (is_any(method, " resize reserve push_back emplace_back insert clear append operator+= "))
        return grow_sequence(call, type, method);
    // The type tells the space even of a sequence that was filled out of sight.
    Object *object = object_at(walk->analysis, data);
    if (object && object->space == SPACE_UNKNOWN && !object->is_indirect &&
        space_of(type) != SPACE_UNKNOWN) {
        object->space = space_of(type);
        object->origin = type->library_name;
        object->name = pointer_name(argument_source(call, 0));
        object->span = call->expr->span;
    }
    return view_elements(call, type, method, data, length_of(walk, argument(call, 0)));
}

static Term *call_pointer(const Call *call, const IrType *type, const char *method) {
    Walk *walk = call->walk;
    Term *self = argument(call, 0);
    const IrType *given = parameter_type(call, 1);
    if (method[0] == '~')
        return walk->terms->zero;
    if (call->function->is_constructor || is_any(method, " reset operator= ")) {
        bool is_wrapped = ir_is_aggregate(given) || given->is_reference;
        if (is_any(type->library_name, " std::reference_wrapper "))
            is_wrapped = kind_of(argument_type(call, 1)) == KIND_POINTER;
        // The default deleter will be given this pointer; a class may have its own operator delete.
        if (call->count == 2 && !is_wrapped && g_str_has_suffix(type->library_name, "_ptr") &&
            g_str_has_prefix(type->library_name, "std::") && space_of(type) == SPACE_HOST &&
            given->element && given->element->kind != TYPE_STRUCT)
            release(walk, argument(call, 1), argument_source(call, 1), SPACE_HOST,
                    "a smart pointer's delete", call->expr->span)
                ->is_deferred = true;
        place_store(walk, self, &type_pointer,
                    call->count > 1 && is_wrapped ? data_of(walk, argument(call, 1))
                                                  : argument(call, 1),
                    NULL);
        return self;
    }
    if (g_str_equal(method, "operator bool"))
        return term_truth(walk->terms, data_of(walk, self));
    if (is_any(method, " get operator-> ") ||
        (g_str_has_prefix(method, "operator ") && call->expr->type->kind == TYPE_POINTER) ||
        (is_any(method, " operator* ") && !call->destination))
        return give_pointer(call, data_of(walk, self));
    const IrType *element = call->expr->type->kind == TYPE_POINTER ? call->expr->type->element
                            : g_str_has_prefix(type->library_name, "thrust") ? type->element
                                                                             : NULL;
    if (is_any(method, " operator[] operator+ ") && element)
        return give_pointer(call, term_add_scaled(walk->terms, data_of(walk, self),
                                                  argument(call, 1), element->size));
    return NULL;
}

// The one constructor that takes the call's arguments as they are; NULL if that is in doubt.
static const IrFunction *find_constructor(const Call *call) {
    g_autoptr(GPtrArray) constructors = constructors_called_by(call->function);
    const IrFunction *found = NULL;
    for (guint i = 0; i < constructors->len; i++) {
        const IrFunction *function = constructors->pdata[i];
        bool fits = true;
        for (int j = 0; j < call->count; j++) {
            const IrType *wanted = function->parameters[j + 1]->type,
                         *given = argument_type(call, j);
            fits &= wanted->is_reference ? g_str_equal(wanted->element->spelling, given->spelling)
                                         : wanted->kind == given->kind && !ir_is_aggregate(given);
        }
        if (fits && found)
            return NULL;
        found = fits ? function : found;
    }
    found = found ? function_definition(call->walk->analysis, found, false) : NULL;
    return found && found->body ? found : NULL;
}

static Term *construct_on_heap(const Call *call, const IrType *type,
                               const IrFunction *constructor) {
    Walk *walk = call->walk;
    g_autofree Term **arguments = g_new(Term *, call->count + 1);
    g_autofree IrExpr **sources = g_new(IrExpr *, call->count + 1);
    Object *object = allocate(walk, SPACE_UNKNOWN, term_constant(walk->terms, type->size),
                              call->function->name, call->expr->span);
    // With no argument it may be cleared first.
    if (call->count)
        leave_struct_unset(walk, object, type);
    Term *self = object->base;
    arguments[0] = self;
    sources[0] = (IrExpr *)call->expr;
    for (int i = 0; i < call->count; i++) {
        const IrType *wanted = constructor->parameters[i + 1]->type;
        sources[i + 1] = call->sources[i];
        arguments[i + 1] = wanted->is_reference ? argument(call, i)
                                                : convert(walk, argument_value(call, i),
                                                          argument_type(call, i), wanted);
    }
    return call_body(&(Call){walk, call->expr, constructor, NULL, arguments, sources,
                             .count = call->count + 1})
               ? self
               : NULL;
}

static Term *call_helper(const Call *call, const char *name) {
    Walk *walk = call->walk;
    const IrType *given = parameter_type(call, 0);
    if (is_any(name, " thrust::raw_pointer_cast thrust::device_pointer_cast ")) {
        const IrType *held = given->is_reference ? given->element : given;
        bool is_wrapped = given->is_reference || ir_is_aggregate(given);
        if (held->kind == TYPE_POINTER || kind_of(held) == KIND_POINTER)
            return give_pointer(call,
                                is_wrapped ? data_of(walk, argument(call, 0)) : argument(call, 0));
    }
    if (is_any(name, " std::ref std::cref ") && given->is_reference)
        return give_pointer(call, argument(call, 0));
    const IrType *made = call->function->result_type->element;
    if (!is_any(name, " std::make_unique std::make_shared ") || !made)
        return NULL;
    const IrFunction *constructor = walk->run ? NULL : find_constructor(call);
    Term *constructed = constructor ? construct_on_heap(call, made, constructor) : NULL;
    if (constructed)
        return give_pointer(call, constructed);
    for (int i = 0; i < call->count; i++)
        havoc_reachable(walk, argument(call, i), true, false, call->expr->span);
    // A class may have its own operator new.
    const IrType *element = made->kind == TYPE_ARRAY ? made->element : made;
    Space space = element->kind == TYPE_STRUCT ? SPACE_UNKNOWN : SPACE_HOST;
    return give_pointer(call, allocate(walk, space, NULL, name, call->expr->span)->base);
}

Term *call_container(const Call *call) {
    if (!call->function->is_method || call->count == 0)
        return call_helper(call, call->function->name);
    const IrType *type = parameter_type(call, 0)->element;
    const char *method = method_name(call);
    switch (kind_of(type)) {
    case KIND_SEQUENCE:
        return call->walk->run ? NULL : call_sequence(call, type, method);
    case KIND_ARRAY:
        return type->element ? view_elements(call, type, method, argument(call, 0),
                                             term_constant(call->walk->terms, type->count))
                             : NULL;
    case KIND_POINTER:
        return call_pointer(call, type, method);
    default:
        return NULL;
    }
}
