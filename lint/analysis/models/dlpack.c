// DLPack's devices and types, as tvm-ffi's tensors give and take them.
#include "lint/analysis/models/torch.h"

enum { PART_CODE, PART_BITS, PART_LANES, PART_COUNT };

static const IrType type_byte = {.kind = TYPE_INT, .spelling = "unsigned char", .size = 1};
static const IrType type_lanes = {.kind = TYPE_INT, .spelling = "unsigned short", .size = 2};

static bool is_device(const IrType *type) {
    return g_str_equal(type->spelling, "DLDevice");
}

static bool is_data_type(const IrType *type) {
    return g_str_equal(type->spelling, "DLDataType");
}

// Each is the caller's choice, and the same for tensors of one type.
static Term *part_of(Walk *walk, Term *type, int part) {
    static const char keys[PART_COUNT] = {0};
    return unknown_function(walk->analysis, &keys[part], &type_byte, TRAIT_PARAMETER, &type, 1);
}

static Term *part_at(Walk *walk, Term *place, int part) {
    return place_load(walk, term_plus(walk->terms, place, part),
                      part == PART_LANES ? &type_lanes : &type_byte, NULL);
}

// A type of PyTorch's whose elements are as wide; or NULL.
static Term *type_at(Walk *walk, Term *place) {
    Term *bits = part_at(walk, place, PART_BITS), *lanes = part_at(walk, place, PART_LANES);
    if (bits->kind == TERM_SYMBOL && bits->count == 1 &&
        bits == part_of(walk, bits->args[0], PART_BITS))
        return bits->args[0];
    for (int type = 0; term_is_constant(bits) && term_is_constant(lanes) && type < TORCH_TYPE_COUNT;
         type++)
        if (torch_element_size(type) * CHAR_BIT == bits->value * lanes->value)
            return term_constant(walk->terms, type);
    return NULL;
}

// DLPack numbers the CPU 1 and CUDA 2, each one more than PyTorch does.
bool dlpack_read(Walk *walk, Term *place, const IrType *type, Options *options) {
    if (is_device(type)) {
        options->device_type = term_plus(walk->terms, place_load(walk, place, &type_int, NULL), -1);
        options->device =
            place_load(walk, term_plus(walk->terms, place, type_int.size), &type_int, NULL);
    } else if (is_data_type(type)) {
        options->type = type_at(walk, place);
    }
    return is_device(type) || is_data_type(type);
}

void dlpack_store_type(Walk *walk, Term *place, const IrType *data_type, Term *type) {
    for (int i = 0; i < MIN(data_type->field_count, PART_COUNT); i++)
        place_store(walk, term_plus(walk->terms, place, data_type->fields[i].offset),
                    data_type->fields[i].type, part_of(walk, type, i), NULL);
}

Term *dlpack_give(const Call *call, Options options) {
    Walk *walk = call->walk;
    const IrType *type = call->function->result_type;
    if (is_device(type) ? !options.device_type || !options.device
                        : !is_data_type(type) || !options.type)
        return NULL;
    if (is_data_type(type))
        dlpack_store_type(walk, call->destination, type, options.type);
    for (int i = 0; is_device(type) && i < type->field_count; i++)
        place_store(walk, term_plus(walk->terms, call->destination, type->fields[i].offset),
                    type->fields[i].type,
                    i == 0 ? term_plus(walk->terms, options.device_type, 1) : options.device, NULL);
    return call->destination;
}

Term *dlpack_compare(const Call *call) {
    Walk *walk = call->walk;
    if (call->count != 2 || !is_data_type(argument_type(call, 0)))
        return NULL;
    Term *equal = walk->terms->one;
    for (int part = 0; part < PART_COUNT; part++)
        equal = term_and(walk->terms, equal,
                         term_eq(walk->terms, part_at(walk, argument(call, 0), part),
                                 part_at(walk, argument(call, 1), part)));
    return equal;
}

// switch (type.code << 16 | type.bits << 8 | type.lanes)
// Code packs the parts as it likes, so each type is tried in the path's tests.
Term *dlpack_element_size(Walk *walk, Term *type) {
    enum { CODE_COUNT = 18, WIDEST = 128 };
    Terms *terms = walk->terms;
    Term *bits = part_of(walk, type, PART_BITS), *path = walk->state.path, *tests = terms->one,
         *found = NULL;
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (term_contains(terms, term_conjunct(path, i), bits))
            tests = term_and(terms, tests, term_conjunct(path, i));
    if (term_is_true(tests))
        return NULL;
    tests = term_replace(terms, tests, part_of(walk, type, PART_LANES), terms->one);
    for (int width = CHAR_BIT; width <= WIDEST; width *= 2) {
        Term *with_width = term_replace(terms, tests, bits, term_constant(terms, width));
        bool is_possible = false;
        for (int code = 0; code < CODE_COUNT && !is_possible; code++)
            is_possible = !term_is_false(term_replace(
                terms, with_width, part_of(walk, type, PART_CODE), term_constant(terms, code)));
        if (is_possible && found)
            return NULL;
        found = is_possible ? term_constant(terms, width / CHAR_BIT) : found;
    }
    return found;
}
