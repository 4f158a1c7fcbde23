#include "lint/analysis/driver/contracts.h"

#include "lint/analysis/memory/formula.h"

#include <string.h>

static const char *size_text(Analysis *analysis, Term *bytes, const IrType *element) {
    Terms *terms = analysis->terms;
    Term *count =
        element->size > 0 ? term_div(terms, bytes, term_constant(terms, element->size)) : NULL;
    bool is_whole = count && term_scale(terms, count, element->size) == bytes;
    const char *formula = formula_text(analysis, is_whole ? count : bytes, analysis->arena);
    if (!formula)
        return NULL;
    return is_whole
               ? arena_printf(analysis->arena, "`%s` elements of `%s`", formula, element->spelling)
               : arena_printf(analysis->arena, "`%s` bytes", formula);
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
