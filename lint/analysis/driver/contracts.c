#include "lint/analysis/driver/contracts.h"

#include "lint/analysis/memory/formula.h"
#include "lint/analysis/memory/valuation.h"

#include <inttypes.h>
#include <string.h>

// A formula with several roundings tells a reader less than one of its values does.
static bool is_readable(const char *formula) {
    int roundings = 0;
    for (const char *at = formula; *at; at++)
        roundings += *at == '/' || *at == '%';
    return roundings <= 1;
}

// "1024 elements of `float` for n = 1000"
static const char *example_text(Analysis *analysis, Term *amount, const char *unit) {
    enum { EXAMPLE_SIZE = 1000 };
    Valuation example = {.terms = analysis->terms};
    valuation_complete(&example, amount, EXAMPLE_SIZE);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%" PRId64 " %s", valuation_of(&example, amount), unit);
    for (int i = 0; i < example.count; i++)
        g_string_append_printf(text, "%s%s = %" PRId64, i ? ", " : " for ",
                               value_name(analysis, example.sizes[i]), example.values[i]);
    return arena_strdup(analysis->arena, text->str);
}

static const char *size_text(Analysis *analysis, Term *bytes, const IrType *element) {
    Terms *terms = analysis->terms;
    Term *count =
        element->size > 0 ? term_div(terms, bytes, term_constant(terms, element->size)) : NULL;
    bool is_whole = count && term_scale(terms, count, element->size) == bytes;
    const char *formula = formula_text(analysis, is_whole ? count : bytes, analysis->arena);
    if (!formula)
        return NULL;
    const char *unit =
        is_whole ? arena_printf(analysis->arena, "elements of `%s`", element->spelling) : "bytes";
    return is_readable(formula) ? arena_printf(analysis->arena, "`%s` %s", formula, unit)
                                : example_text(analysis, is_whole ? count : bytes, unit);
}

// Returns whether the launch uses the object at all.
static bool add_sizes(Analysis *analysis, const Launch *launch, const Object *object,
                      const IrType *element, GString *sizes) {
    for (guint i = 0; launch->demands && i < launch->demands->len; i++) {
        const Demand *demand = launch->demands->pdata[i];
        const char *size =
            demand->object == object ? size_text(analysis, demand->most, element) : NULL;
        if (size && !strstr(sizes->str, size))
            g_string_append_printf(sizes, "%s%s",
                                   sizes->len ? " and at least " : ", and holds at least ", size);
    }
    for (guint i = 0; i < launch->uses->len; i++)
        if (((const Use *)launch->uses->pdata[i])->object == object)
            return true;
    return false;
}

void state_contract(Analysis *analysis, const HostWalk *host, Term *const *arguments) {
    const IrFunction *root = host->root;
    for (int i = 0; i < root->parameter_count; i++) {
        const IrVariable *parameter = root->parameters[i];
        const Object *object = parameter->type->kind == TYPE_POINTER && parameter->name
                                   ? object_at(analysis, arguments[i])
                                   : NULL;
        g_autoptr(GString) sizes = g_string_new(NULL);
        bool is_used = false;
        for (guint j = 0; object && j < host->events->len; j++) {
            const Event *event = host->events->pdata[j];
            is_used |= event->kind == EVENT_LAUNCH &&
                       add_sizes(analysis, event->launch, object, parameter->type->element, sizes);
        }
        if (is_used)
            coverage_remark(
                analysis->coverage, analysis->coverage->contracts, root->span, (Span){0},
                arena_printf(analysis->arena, "`%s` is memory that the device can reach%s",
                             parameter->name, sizes->str));
    }
}
