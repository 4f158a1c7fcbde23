// std::optional, which is its value and then a flag.
#include "lint/analysis/models/models.h"

static const IrType type_flag = {.kind = TYPE_BOOL, .spelling = "bool", .size = 1};

bool is_optional_type(const IrType *type) {
    return type->element && g_strcmp0(type->library_name, "std::optional") == 0;
}

Term *optional_has_value(Walk *walk, Term *place, const IrType *type) {
    return state_decide(walk, place_load(walk, term_plus(walk->terms, place, type->element->size),
                                         &type_flag, NULL));
}

void optional_set_has_value(Walk *walk, Term *place, const IrType *type, Term *has_value) {
    place_store(walk, term_plus(walk->terms, place, type->element->size), &type_flag, has_value,
                NULL);
}

// False if the two types differ in a way that is not followed.
static bool copy_value(Walk *walk, Term *to, const IrType *type, Term *from, const IrType *source) {
    if (!ir_is_aggregate(type) && !ir_is_aggregate(source))
        place_store(walk, to, type,
                    convert(walk, place_load(walk, from, source, NULL), source, type), NULL);
    else if (type->library_name && g_str_equal(type->spelling, source->spelling))
        place_copy(walk, to, from, type, NULL);
    else
        return false;
    return true;
}

static Term *assign(const Call *call, const IrType *type) {
    Walk *walk = call->walk;
    const IrType *given = parameter_type(call, 1);
    const IrType *source = given->is_reference ? given->element : given;
    Term *self = argument(call, 0), *has_value = walk->terms->one;
    if (call->count == 1 || g_strcmp0(source->library_name, "std::nullopt_t") == 0) {
        optional_set_has_value(walk, self, type, walk->terms->zero);
        return self;
    }
    if (is_optional_type(source)) {
        has_value = optional_has_value(walk, argument(call, 1), source);
        source = source->element;
    }
    if (call->count > 2 || !given->is_reference ||
        !copy_value(walk, self, type->element, argument(call, 1), source))
        call_unseen(call);
    optional_set_has_value(walk, self, type, has_value);
    return self;
}

static Term *value_or(const Call *call, const IrType *type) {
    Walk *walk = call->walk;
    const IrType *other = parameter_type(call, 1)->element;
    if (ir_is_aggregate(type->element) || !other || ir_is_aggregate(other))
        return NULL;
    return term_choice(walk->terms, optional_has_value(walk, argument(call, 0), type),
                       place_load(walk, argument(call, 0), type->element, NULL),
                       convert(walk, argument_value(call, 1), other, type->element));
}

Term *call_optional(const Call *call) {
    const IrType *type = call->function->is_method ? parameter_type(call, 0)->element : NULL;
    if (!type || !is_optional_type(type))
        return NULL;
    const char *method = method_name(call);
    if (call->function->is_constructor || g_str_equal(method, "operator=") ||
        g_str_equal(method, "reset"))
        return assign(call, type);
    if (g_str_equal(method, "has_value") || g_str_equal(method, "operator bool"))
        return optional_has_value(call->walk, argument(call, 0), type);
    if (g_str_equal(method, "value") || g_str_equal(method, "operator*") ||
        g_str_equal(method, "operator->"))
        return argument(call, 0);
    // The destructor of a user's class may release memory or wait.
    if (method[0] == '~' && (type->element->library_name || !ir_is_aggregate(type->element)))
        return call->walk->terms->zero;
    return g_str_equal(method, "value_or") ? value_or(call, type) : NULL;
}
