#include "lint/analysis/host/timeline.h"
#include "rules/rule.h"

enum { POINTER_SIZE = 8 };

static const char *const direction_names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                              "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

static Finding *check_side(RuleContext *context, const Event *event, const Pointer *side,
                           bool is_destination) {
    const Transfer *transfer = event->transfer;
    const Object *object = side->object;
    bool is_said_device = transfer->is_fill || (transfer->direction & (is_destination ? 1 : 2));
    if ((transfer->direction == DIRECTION_DEFAULT && !transfer->is_fill) ||
        object->space != (is_said_device ? SPACE_HOST : SPACE_DEVICE))
        return NULL;
    Finding *finding =
        report(context, place_to_fix(object, event->span, event->calls), NULL,
               "%s needs %s memory as its %s, but %s is %s memory",
               transfer->is_fill ? event->call : direction_names[transfer->direction],
               is_said_device ? "device" : "host", is_destination ? "destination" : "source",
               name_of(context, side->name, object), space_name(object->space));
    finding->help =
        object->on_device
            ? "host code has no address for a device variable: use the runtime's symbol calls"
        : transfer->is_fill
            ? "use memset for host memory"
            : "the destination comes first: swap the pointers, or correct the direction";
    return finding;
}

static bool is_buffer(const Object *object) {
    return object && (!object->variable || (object->variable->type->kind == TYPE_ARRAY &&
                                            object->variable->type->size > 4 * POINTER_SIZE));
}

static Finding *check_length(RuleContext *context, const Event *event, const Pointer *side) {

    Terms *terms = context->terms;
    const Transfer *transfer = event->transfer;
    const Object *object = side->object;
    if (!object->size || object->pitch || transfer->rows)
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
            report(context, event->span, NULL,
                   "%s is given the number of elements of %s, but counts bytes", event->call, name);
        finding->help =
            text(context, "multiply the count by the size of an element, %" PRId64 " bytes",
                 transfer->element_size);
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

static void check_transfer(RuleContext *context, const Event *event, GHashTable *registered) {
    const Pointer *sides[] = {&event->transfer->to, &event->transfer->from};
    Finding *finding = NULL;
    const Object *object = NULL;
    for (int i = 0; i < 2 && !finding; i++) {
        object = sides[i]->object;
        if (object && !g_hash_table_contains(registered, object))
            finding = check_side(context, event, sides[i], i == 0);
    }
    for (int i = 0; i < 2 && !finding; i++) {
        object = sides[i]->object;
        if (object)
            finding = check_length(context, event, sides[i]);
    }
    if (finding) {
        note_calls(context, finding, event->calls);
        note_allocation(context, finding, object);
    }
}

static void check(RuleContext *context) {
    g_autoptr(GHashTable) registered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->kind == EVENT_REGISTER)
            g_hash_table_add(registered, event->pointer.object);
        if (event->transfer && event_can_happen(context->analysis, event))
            check_transfer(context, event, registered);
    }
}

const Rule rule_memcpy_mismatch = {
    .name = "memcpy-mismatch",
    .summary = "A copy or memset with the wrong direction, the wrong unit, or too many bytes",
    .yields_to = RULE_NAMES("pitch-index", "pointer-drift", "index-overflow"),
    .check_host = check,
};
