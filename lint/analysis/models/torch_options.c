// Devices, types and options. Each class and enumeration holds some of the same few facts, so one
// reader and one writer serve for all.
#include "lint/analysis/models/torch.h"

enum { UNSET = -1 };

// A fact is a byte, and a class holds a run of them in this order.
enum { FACT_DEVICE_TYPE, FACT_DEVICE, FACT_TYPE, FACT_PINNED, FACT_FORMAT, FACT_COUNT };

typedef struct {
    int first, count;
} Facts;

static const IrType type_fact = {
    .kind = TYPE_INT, .spelling = "char", .size = 1, .is_signed = true};

static Term **fact_of(Options *options, int fact) {
    Term **members[] = {&options->device_type, &options->device, &options->type,
                        &options->is_pinned, &options->format};
    return members[fact];
}

static Facts facts_in(const IrType *type) {
    static const char *const enumerations[] = {[FACT_DEVICE_TYPE] = "c10::DeviceType",
                                               [FACT_TYPE] = "c10::ScalarType",
                                               [FACT_FORMAT] = "c10::MemoryFormat"};
    for (int fact = 0; type->kind == TYPE_INT && fact < FACT_COUNT; fact++)
        if (g_strcmp0(type->spelling, enumerations[fact]) == 0)
            return (Facts){fact, 1};
    TorchClass kind = class_of(type);
    return kind == TORCH_OPTIONS     ? (Facts){0, FACT_COUNT}
           : kind == TORCH_DEVICE    ? (Facts){FACT_DEVICE_TYPE, 2}
           : kind == TORCH_TYPE_META ? (Facts){FACT_TYPE, 1}
                                     : (Facts){0, 0};
}

Term *new_element_type(Walk *walk) {
    Term *type = term_variable(walk->terms, TRAIT_PARAMETER, 0, TORCH_TYPE_COUNT - 1, NULL);
    g_hash_table_add(tensors_of(walk)->types, type);
    return type;
}

Term *element_size_of(Walk *walk, Term *type) {
    Terms *terms = walk->terms;
    for (int known = 0; known < TORCH_TYPE_COUNT; known++)
        if (term_is_true(state_decide(walk, term_eq(terms, type, term_constant(terms, known)))))
            return term_constant(terms, torch_element_size(known));
    return dlpack_element_size(walk, type);
}

static void set_fact(Walk *walk, Options *options, int fact, Term *value) {
    if (value == term_constant(walk->terms, UNSET))
        return;
    *fact_of(options, fact) = value;
    // A device that is named by its type alone is the current one.
    if (fact == FACT_DEVICE_TYPE)
        options->device = NULL;
}

static bool read_place(Walk *walk, Term *place, const IrType *type, Options *options) {
    bool is_optional = is_optional_type(type);
    Facts facts = facts_in(is_optional ? type->element : type);
    Term *is_set = is_optional ? optional_has_value(walk, place, type) : walk->terms->one;
    for (int i = 0; i < facts.count && !term_is_false(is_set); i++)
        set_fact(walk, options, facts.first + i,
                 place_load(walk, term_plus(walk->terms, place, i), &type_fact, NULL));
    return facts.count > 0;
}

static bool is_text(const IrType *type) {
    return g_strcmp0(type->library_name, "std::basic_string") == 0;
}

bool read_options(const Call *call, int index, Options *options) {
    Walk *walk = call->walk;
    const IrType *type = argument_type(call, index);
    if (class_of(is_optional_type(type) ? type->element : type) == TORCH_TENSOR) {
        Options own = tensor_argument(call, index)->options;
        options->device_type = own.device_type;
        options->device = own.device;
        options->type = own.type;
        return true;
    }
    if (is_text(type)) {
        options->device_type = unknown_value(walk->analysis, &type_fact, TRAIT_OPAQUE, NULL, 0);
        options->device = unknown_value(walk->analysis, &type_fact, TRAIT_OPAQUE, NULL, 0);
        return true;
    }
    if (ir_is_aggregate(type))
        return dlpack_read(walk, argument(call, index), type, options) ||
               read_place(walk, argument(call, index), type, options);
    Facts facts = facts_in(type);
    if (facts.count)
        set_fact(walk, options, facts.first, argument_value(call, index));
    else if (index > 0 && type->kind == TYPE_INT && call->function->is_method &&
             facts_in(argument_type(call, index - 1)).count == 1 &&
             facts_in(argument_type(call, index - 1)).first == FACT_DEVICE_TYPE)
        set_fact(walk, options, FACT_DEVICE, argument_value(call, index));
    return facts.count > 0;
}

static Term *fact_or_unset(Walk *walk, Options *options, int fact) {
    Term *value = *fact_of(options, fact);
    return value ? value : term_constant(walk->terms, UNSET);
}

// As much of them as the call's result holds, or NULL if it holds none.
static Term *give_options(const Call *call, Options options) {
    Walk *walk = call->walk;
    bool builds_this = call->function->is_constructor;
    const IrType *type =
        builds_this ? argument_type(call, 0) : held_type(call->function->result_type);
    Facts facts = facts_in(is_optional_type(type) ? type->element : type);
    if (!facts.count || !ir_is_aggregate(type))
        return facts.count ? *fact_of(&options, facts.first) : NULL;
    Term *place = builds_this ? argument(call, 0) : result_place(call);
    for (int i = 0; i < facts.count; i++)
        place_store(walk, term_plus(walk->terms, place, i), &type_fact,
                    fact_or_unset(walk, &options, facts.first + i), NULL);
    if (is_optional_type(type))
        optional_set_has_value(walk, place, type, walk->terms->one);
    return place;
}

static Term *compare(const Call *call, bool is_negated) {
    Walk *walk = call->walk;
    Term *same_type = dlpack_compare(call);
    if (same_type)
        return is_negated ? term_not(walk->terms, same_type) : same_type;
    Options a = {0}, b = {0};
    if (call->expr->type->kind != TYPE_BOOL || !read_options(call, 0, &a) ||
        !read_options(call, 1, &b))
        return NULL;
    Term *equal = walk->terms->one;
    for (int fact = 0; fact <= FACT_TYPE; fact++)
        if (*fact_of(&a, fact) && *fact_of(&b, fact))
            equal = term_and(walk->terms, equal,
                             term_eq(walk->terms, *fact_of(&a, fact), *fact_of(&b, fact)));
    return is_negated ? term_not(walk->terms, equal) : equal;
}

static Term *any_element_size(Walk *walk, Term *type) {
    static const char key = 0;
    static const IrType type_width = {.kind = TYPE_INT, .size = 1};
    Term *size = element_size_of(walk, type);
    return size ? size : unknown_function(walk->analysis, &key, &type_width, TRAIT_GUESS, &type, 1);
}

// A type that is given as a template argument is not followed.
static bool sets_type_unseen(const Call *call) {
    return call->count == call->function->is_method && g_str_equal(method_name(call), "dtype") &&
           class_of(call->function->result_type) == TORCH_OPTIONS;
}

Term *call_options(const Call *call, const TorchModel *model) {
    Walk *walk = call->walk;
    if (model->effect == TORCH_EQUAL)
        return compare(call, model->value);
    Options options = {0};
    for (int i = call->function->is_constructor; i < call->count; i++)
        read_options(call, i, &options);
    if (sets_type_unseen(call))
        options.type = new_element_type(walk);
    if (model->effect == TORCH_SET_PINNED && call->count == 2)
        options.is_pinned =
            ir_is_aggregate(argument_type(call, 1)) ? walk->terms->one : argument_value(call, 1);
    bool gives_number = call->expr->type->kind == TYPE_INT;
    if (model->effect == TORCH_GET_INDEX && !gives_number)
        options.device = unknown_value(walk->analysis, &type_fact, TRAIT_OPAQUE, NULL, 0);
    if (model->effect == TORCH_GET_INDEX && gives_number)
        return fact_or_unset(walk, &options, FACT_DEVICE);
    if (model->effect == TORCH_GET_ELEMENT_SIZE && options.type)
        return any_element_size(walk, options.type);
    if (model->effect == TORCH_IS_ON && options.device_type)
        return term_eq(walk->terms, options.device_type, term_constant(walk->terms, model->value));
    Term *result = dlpack_give(call, options);
    result = result ? result : give_options(call, options);
    return result ? result : unknown_result(call, TRAIT_OPAQUE);
}
