#include "lint/analysis/host/wild_pointers.h"
#include "rules/support/bytes_as_count.h"
#include "rules/support/host_wording.h"

enum { POINTER_SIZE = 8 };

static const char *const direction_names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                              "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

static const char *const swap_cure =
    "the destination comes first: swap the pointers, or correct the direction";

// A copy that a library makes for the user, who has written no direction.
static bool is_thrusts(const Event *event) {
    return g_str_has_prefix(event->call, "thrust::");
}

static bool is_on_known_side(const Object *object) {
    return object && (object->space == SPACE_DEVICE || object->space == SPACE_HOST ||
                      object->space == SPACE_PINNED);
}

static const char *direction_cure(RuleContext *context, const Event *event) {
    const Transfer *transfer = event->transfer;
    const Object *to = transfer->to.object, *from = transfer->from.object;
    if (!is_on_known_side(to) || !is_on_known_side(from) ||
        !g_str_has_prefix(event->call, "cudaMemcpy") || transfer->direction == DIRECTION_DEFAULT)
        return swap_cure;
    bool is_to_device = to->space == SPACE_DEVICE, is_from_device = from->space == SPACE_DEVICE;
    const char *right = direction_names[2 * is_from_device + is_to_device];
    if (is_to_device == is_from_device)
        return text(context, "both are %s memory: use %s, or pass the pointer that was meant",
                    is_to_device ? "device" : "host", right);
    return transfer_says_device(transfer, true) != transfer_says_device(transfer, false)
               ? text(context, "the destination comes first: swap the pointers, or use %s", right)
               : text(context, "use %s", right);
}

// thrust::device_vector<float> v(raw, raw + n), where `raw` comes from cudaMalloc.
static Finding *report_raw_pointer(RuleContext *context, const Event *event, const Pointer *side) {
    Finding *finding =
        report(context, place_to_fix(side->object, event->span, event->calls), NULL,
               "Thrust treats the raw pointer %s as host memory, but it is device memory",
               name_of(context, side->name, side->object));
    finding->help = "wrap it in thrust::device_pointer_cast; as it is, it works only if the driver "
                    "overrides Thrust's copy direction";
    // A file that does so once does so throughout.
    finding->cause = "raw pointers";
    return finding;
}

static Finding *check_side(RuleContext *context, const Event *event, const Pointer *side,
                           bool is_destination) {
    const Transfer *transfer = event->transfer;
    const Object *object = side->object;
    bool is_said_device = transfer_says_device(transfer, is_destination);
    if ((transfer->direction == DIRECTION_DEFAULT && !is_said_device) ||
        object->space != (is_said_device ? SPACE_HOST : SPACE_DEVICE))
        return NULL;
    if (is_thrusts(event) && !is_said_device)
        return report_raw_pointer(context, event, side);
    bool names_direction =
        transfer->direction != DIRECTION_DEFAULT && g_str_has_prefix(event->call, "cudaMemcpy");
    Finding *finding =
        report(context, place_to_fix(object, event->span, event->calls), NULL,
               "%s needs %s memory as its %s, but %s is %s memory",
               !names_direction ? event->call : direction_names[transfer->direction],
               is_said_device ? "device" : "host", is_destination ? "destination" : "source",
               name_of(context, side->name, object), space_name(object->space));
    finding->help = object->on_device
                        ? "host code cannot take the address of a device variable: use "
                          "cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress"
                    : transfer->is_fill ? "use memset for host memory"
                    : is_thrusts(event)
                        ? "give Thrust host memory as a plain pointer, not as a thrust::device_ptr"
                        : direction_cure(context, event);
    return finding;
}

static bool is_buffer(const Object *object) {
    return object && (!object->variable || (object->variable->type->kind == TYPE_ARRAY &&
                                            object->variable->type->size > 4 * POINTER_SIZE));
}

static Finding *report_count(RuleContext *context, Span span, const Object *subject,
                             const char *call, const char *buffer, int64_t element_size) {
    Finding *finding =
        report(context, span, subject, "%s is given the number of elements of %s, but counts bytes",
               call, buffer);
    finding->help = text(context, "multiply the count by the size of an element, %" PRId64 " bytes",
                         element_size);
    return finding;
}

static Finding *check_length(RuleContext *context, const Event *event, const Pointer *side) {
    Terms *terms = context->terms;
    const Transfer *transfer = event->transfer;
    const Object *object = side->object;
    if (object->pitch)
        return NULL;
    const char *name = name_of(context, side->name, object),
               *bytes = bytes_text(context, transfer->bytes);
    Finding *finding = NULL;
    bool is_from_start = side->offset == terms->zero && transfer->element_size > 1;
    if (size_exceeds(context->analysis, term_add(terms, side->offset, transfer->bytes),
                     object->size, event->path, false)) {
        finding =
            report(context, event->span, object, "%s runs past the end of %s", event->call, name);
        finding->help = "make the count fit both buffers, less any offset into them";
    } else if (is_from_start && !transfer->was_scaled && object->is_size_scaled &&
               term_scale(terms, transfer->bytes, transfer->element_size) == object->size) {
        finding =
            report_count(context, event->span, NULL, event->call, name, transfer->element_size);
    } else if (transfer->is_value_scaled && transfer->bytes == terms->zero) {
        finding = report(context, event->span, NULL,
                         "%s is given its size as the value, and so sets no bytes of %s",
                         event->call, name);
        finding->help = "the value comes second and the size third";
    } else if (is_from_start && transfer->is_bare_sizeof && transfer->bytes->low == POINTER_SIZE &&
               transfer->element_size != POINTER_SIZE && object->space == SPACE_DEVICE &&
               object->size->low > 4 * POINTER_SIZE &&
               (transfer->is_fill ||
                (is_buffer(transfer->from.object) && is_buffer(transfer->to.object)))) {
        finding = report(context, event->span, NULL, "%s is given the size of a pointer, not of %s",
                         event->call, name);
        finding->help = "multiply the number of elements by the size of one";
    }
    if (finding && bytes && term_is_constant(side->offset))
        finding->label = text(context, "%s, from offset %" PRId64, bytes, side->offset->value);
    return finding;
}

static Finding *check_rows(RuleContext *context, const Event *event, const Pointer *side,
                           Term *last_row) {
    Terms *terms = context->terms;
    Term *size = side->object->size;
    if (!last_row || !size || event->transfer->may_use_array)
        return NULL;
    Term *end = term_add(terms, term_add(terms, side->offset, last_row), event->transfer->bytes);
    if (((end->traits | size->traits) & (TRAIT_OPAQUE | TRAIT_GUESS | TRAIT_REAL)) ||
        !size_exceeds(context->analysis, end, size, event->path, false))
        return NULL;
    Finding *finding = report(context, event->span, side->object, "%s runs past the end of %s",
                              event->call, name_of(context, side->name, side->object));
    finding->help = "make the rows and slices fit both buffers, less the position in each";
    return finding;
}

static Finding *check_unit(RuleContext *context, const Event *event, const Pointer *side) {
    const Event *other = find_count_in_elements(context->analysis, context->host, event, side);
    if (!other)
        return NULL;
    Finding *finding =
        report_count(context, event->span, NULL, event->call,
                     name_of(context, side->name, side->object), event->transfer->element_size);
    note(context, finding, other->span, "%s covers that many elements here",
         event_actor(context, other));
    return finding;
}

static Finding *report_unit(RuleContext *context, Span span, const Object *subject,
                            const char *call, const char *buffer, int64_t unit,
                            int64_t element_size) {
    Finding *finding = report(context, span, subject,
                              "%s is given the size of another type than that of %s", call, buffer);
    finding->label =
        text(context, "it counts items of %" PRId64 " bytes, but an element has %" PRId64, unit,
             element_size);
    finding->help = "take the size from the pointer, as in `count * sizeof(*pointer)`";
    return finding;
}

// An element of equal bytes comes out as it was meant.
static bool is_more_than_a_byte(const Transfer *transfer) {
    const Term *value = transfer->value;
    if (transfer->is_value_real)
        return !term_is_false(value) && !(value->traits & (TRAITS_FREE | TRAIT_OPAQUE));
    uint32_t ones = transfer->element_size == 2 && value->low >= 0 ? 0x0101 : 0x01010101;
    return term_is_constant(value) && (value->value < INT8_MIN || value->value > UINT8_MAX) &&
           (uint32_t)value->value != (uint8_t)value->value * ones;
}

static void check_value(RuleContext *context, const Event *event) {
    const Transfer *transfer = event->transfer;
    if (!transfer->is_fill || transfer->element_size <= 1 || !is_more_than_a_byte(transfer))
        return;
    Finding *finding =
        report(context, event->span, NULL, "%s sets each byte of %s, but is given a wider value",
               event->call, name_of(context, transfer->to.name, transfer->to.object));
    finding->help = "only the value's lowest byte is used: set the elements with a kernel, "
                    "thrust::fill or a copy";
    note_calls(context, finding, event->calls);
}

static Finding *check_pointer(RuleContext *context, const Event *event, const Pointer *side,
                              bool is_destination) {
    const IrVariable *unset = unset_variable(context->analysis, context->host, event, side->object);
    if (!unset && !is_null_side(context->host, event, is_destination))
        return NULL;
    Finding *finding = report(context, event->span, side->object, "%s %s %s", event->call,
                              is_destination ? "writes through" : "reads through",
                              unset        ? unset_text(context, unset)
                              : side->name ? text(context, "`%s`, which is null", side->name)
                                           : "a null pointer");
    finding->help = "allocate the buffer on every path that leads here";
    if (unset)
        group_by_memory(context, finding);
    return finding;
}

static Finding *check_extent(RuleContext *context, const Event *event, const Pointer *side,
                             bool is_destination) {
    const Transfer *transfer = event->transfer;
    if (transfer->rows)
        return check_rows(context, event, side,
                          is_destination ? transfer->to_last_row : transfer->from_last_row);
    return (side->object->size ? check_length : check_unit)(context, event, side);
}

static void check_transfer(RuleContext *context, const Event *event, GHashTable *registered) {
    const Pointer *sides[] = {&event->transfer->to, &event->transfer->from};
    Finding *finding = NULL;
    const Object *object = NULL;
    for (int i = 0; i < 2 && !finding; i++) {
        object = sides[i]->object;
        if (object && !g_hash_table_contains(registered, object))
            finding = check_side(context, event, sides[i], i == 0);
        if (!finding)
            finding = check_pointer(context, event, sides[i], i == 0);
    }
    for (int i = 0; i < 2 && !finding; i++) {
        object = sides[i]->object;
        if (object)
            finding = check_extent(context, event, sides[i], i == 0);
    }
    const Transfer *transfer = event->transfer;
    if (!finding && transfer->foreign_unit) {
        object = NULL;
        finding = report_unit(context, event->span, NULL, event->call,
                              name_of(context, transfer->to.name, transfer->to.object),
                              transfer->foreign_unit, transfer->element_size);
    }
    if (!finding) {
        check_value(context, event);
        return;
    }
    note_if_elsewhere(context, finding, event->span, "the copy");
    note_calls(context, finding, event->calls);
    if (object)
        note_allocation(context, finding, object);
}

static void check_allocation(RuleContext *context, const Object *object) {
    if (object->space == SPACE_HOST || object->element_size <= 1 || !object->size)
        return;
    const char *name = name_of(context, NULL, object);
    Finding *finding = NULL;
    if (object->foreign_unit)
        finding = report_unit(context, object->span, object, object->origin, name,
                              object->foreign_unit, object->element_size);
    else if (!object->is_size_scaled && term_common_factor(object->size) % object->element_size &&
             g_hash_table_contains(context->host->counts, object->size))
        finding =
            report_count(context, object->span, object, object->origin, name, object->element_size);
    if (finding)
        note_calls(context, finding, object->calls);
}

static void check(RuleContext *context) {
    g_autoptr(GHashTable) registered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->kind == EVENT_REGISTER)
            g_hash_table_add(registered, event->pointer.object);
        GPtrArray *findings = context->findings->items;
        guint count = findings->len;
        if (event->transfer)
            check_transfer(context, event, registered);
        // Asked last, since it costs the most.
        if (findings->len > count && !event_can_happen(context->analysis, event))
            g_ptr_array_set_size(findings, (int)count);
    }
    for (guint i = 0; i < context->host->allocations->len; i++)
        check_allocation(context, context->host->allocations->pdata[i]);
    report_contradictions(
        context, 1U << CLAIM_HOST_SIDE | 1U << CLAIM_DEVICE_SIDE | 1U << CLAIM_FILL, swap_cure);
}

const Rule rule_memcpy_mismatch = {
    .name = "memcpy-mismatch",
    .summary = "A copy or memset with the wrong direction, the wrong unit, or too many bytes",
    .yields_to = RULE_NAMES("host-pointer", "pitch-index", "pointer-drift", "index-overflow"),
    .overlaps = RULE_NAMES("out-of-bounds"),
    .check_unit = report_bytes_as_counts,
    .check_host = check,
};
