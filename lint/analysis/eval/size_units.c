#include "lint/analysis/eval/size_units.h"

#include "lint/ir/visit.h"

static int64_t unit_of(const Walk *walk, const Term *bytes) {
    return (int64_t)GPOINTER_TO_SIZE(g_hash_table_lookup(walk->size_units, bytes));
}

void note_size_unit(Walk *walk, const IrExpr *product, Calculation step) {
    int64_t unit = 0;
    for (int i = 0; i < 2; i++) {
        const IrExpr *factor = without_casts(product->operands[i]);
        const Term *value = i ? step.right : step.left;
        Term *count = i ? step.left : step.right;
        if (factor->is_sizeof && factor->integer > 1 && !term_is_constant(count))
            g_hash_table_add(walk->host->counts, count);
        // Equal numbers are one term, so a literal may look like a product that was seen before.
        unit = MAX(unit, factor->is_sizeof          ? factor->integer
                         : factor->kind == EXPR_INT ? 0
                                                    : unit_of(walk, value));
    }
    g_hash_table_insert(walk->size_units, step.result, GSIZE_TO_POINTER((gsize)unit));
}

int64_t foreign_unit(const Walk *walk, Term *bytes, const IrType *element) {
    int64_t unit = bytes ? unit_of(walk, bytes) : 0;
    if (unit <= 1 || !element || element->is_broken || unit >= element->size ||
        element->kind == TYPE_OTHER)
        return 0;
    int64_t multiple = integer_gcd(term_common_factor(bytes), term_offset(bytes));
    bool may_be_part = element->size % unit == 0;
    // A struct may be counted in its members, as a float4 in floats.
    if (ir_is_aggregate(element) && may_be_part)
        return 0;
    return multiple % element->size || (term_is_constant(bytes) && !may_be_part) ? unit : 0;
}
