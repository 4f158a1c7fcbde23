// A local search. The constraints that were read off the template give the start, and the
// compiler's errors say which argument to change next.
#include "lint/front/lower/instance_search.h"

#include "lint/front/scan/lexer.h"

#include <clang-c/Index.h>

// A move may be odd, but must break no assertion.
enum { MOST_ADDED_COST = 500 };

typedef struct {
    guint8 ranks[MOST_TEMPLATE_PARAMETERS]; // of each parameter's value
    int cost;
} Choice;

struct InstanceSearch {
    Arena *arena;
    const InstanceSpace *space;
    guint flag_rank;
    bool has_started, has_failed;
    Choice current;
    int fewest_errors;
    GArray *queue;     // of Choice: the neighbours of the one with the fewest errors
    GHashTable *tried; // the texts of instances, and of the places of their errors
};

static const TemplateParameter *parameter_at(const InstanceSearch *search, guint index) {
    return search->space->parameters->pdata[index];
}

static TemplateArgument argument_in(const InstanceSearch *search, const Choice *choice,
                                    guint index) {
    return g_array_index(parameter_at(search, index)->values, TemplateArgument,
                         choice->ranks[index]);
}

static bool apply(enum CXBinaryOperatorKind op, int64_t a, int64_t b, int64_t *result) {
    switch (op) {
    case CXBinaryOperator_Add:
        return !__builtin_add_overflow(a, b, result);
    case CXBinaryOperator_Sub:
        return !__builtin_sub_overflow(a, b, result);
    case CXBinaryOperator_Mul:
        return !__builtin_mul_overflow(a, b, result);
    case CXBinaryOperator_Div:
    case CXBinaryOperator_Rem:
        *result = b <= 0 ? 0 : op == CXBinaryOperator_Div ? a / b : a % b;
        return b > 0;
    case CXBinaryOperator_Shl:
        return b >= 0 && b < 63 && !__builtin_mul_overflow(a, INT64_C(1) << b, result);
    case CXBinaryOperator_Shr:
        *result = a >> CLAMP(b, 0, 63);
        return true;
    case CXBinaryOperator_And:
    case CXBinaryOperator_Or:
        *result = op == CXBinaryOperator_And ? a & b : a | b;
        return true;
    case CXBinaryOperator_LT:
    case CXBinaryOperator_GE:
        *result = (a < b) == (op == CXBinaryOperator_LT);
        return true;
    case CXBinaryOperator_GT:
    case CXBinaryOperator_LE:
        *result = (a > b) == (op == CXBinaryOperator_GT);
        return true;
    case CXBinaryOperator_EQ:
    case CXBinaryOperator_NE:
        *result = (a == b) == (op == CXBinaryOperator_EQ);
        return true;
    default:
        return false;
    }
}

// False if the value is not known.
static bool evaluate(const InstanceSearch *search, const Choice *choice, const ConstantExpr *expr,
                     int64_t *value) {
    int64_t a = 0, b = 0;
    switch (expr->kind) {
    case CONSTANT_NUMBER:
        *value = expr->value;
        return true;
    case CONSTANT_PARAMETER:
        *value = argument_in(search, choice, (guint)expr->value).number;
        return true;
    case CONSTANT_BINARY:
        return evaluate(search, choice, expr->operands[0], &a) &&
               evaluate(search, choice, expr->operands[1], &b) &&
               apply((enum CXBinaryOperatorKind)expr->value, a, b, value);
    case CONSTANT_CHOICE:
        if (evaluate(search, choice, expr->operands[0], &a))
            return evaluate(search, choice, expr->operands[a ? 1 : 2], value);
        return evaluate(search, choice, expr->operands[1], value) &&
               evaluate(search, choice, expr->operands[2], &b) && *value == b;
    default:
        return false;
    }
}

static bool is_broken(const InstanceSearch *search, const Choice *choice,
                      const Constraint *constraint, ParameterSet among) {
    int64_t holds;
    return (constraint->test->parameters & among) &&
           evaluate(search, choice, constraint->test, &holds) && !holds;
}

// The part of the cost that rests on the parameters `among`.
static int cost_of(const InstanceSearch *search, const Choice *choice, ParameterSet among) {
    enum { OTHER_FLAG = 50 };
    int cost = 0;
    for (guint i = 0; i < search->space->constraints->len; i++) {
        const Constraint *constraint = &g_array_index(search->space->constraints, Constraint, i);
        if (is_broken(search, choice, constraint, among))
            cost += constraint->weight;
    }
    for (guint i = 0; i < search->space->parameters->len; i++)
        if (among >> i & 1)
            cost += parameter_at(search, i)->kind == PARAMETER_FLAG
                        ? OTHER_FLAG * (choice->ranks[i] != search->flag_rank)
                        : choice->ranks[i];
    return cost;
}

static void keep_if_cheaper(const InstanceSearch *search, Choice other, ParameterSet changed,
                            int cost_before, Choice *best) {
    other.cost += cost_of(search, &other, changed) - cost_before;
    if (other.cost < best->cost)
        *best = other;
}

// Whether a constraint ties the two together, and one that fails rests on either.
static bool is_stuck_pair(const InstanceSearch *search, const Choice *choice, ParameterSet both) {
    bool is_tied = false, fails = false;
    for (guint i = 0; i < search->space->constraints->len; i++) {
        const Constraint *constraint = &g_array_index(search->space->constraints, Constraint, i);
        is_tied |= (constraint->test->parameters & both) == both;
        fails = fails || (constraint->weight > MOST_ADDED_COST &&
                          is_broken(search, choice, constraint, both));
    }
    return is_tied && fails;
}

// static_assert(ROWS == COLUMNS) lets neither change alone.
static void try_pairs(const InstanceSearch *search, const Choice *from, guint first, Choice *best) {
    for (guint second = 0; second < first; second++) {
        ParameterSet both = (ParameterSet)1 << first | (ParameterSet)1 << second;
        if (!is_stuck_pair(search, from, both))
            continue;
        int before = cost_of(search, from, both);
        guint count = parameter_at(search, second)->values->len;
        for (guint i = 0; i < parameter_at(search, first)->values->len * count; i++) {
            Choice next = *from;
            next.ranks[first] = (guint8)(i / count);
            next.ranks[second] = (guint8)(i % count);
            keep_if_cheaper(search, next, both, before, best);
        }
    }
}

static Choice best_neighbour(const InstanceSearch *search, const Choice *from) {
    Choice best = *from;
    guint count = search->space->parameters->len;
    for (guint i = 0; i < count; i++) {
        int before = cost_of(search, from, (ParameterSet)1 << i);
        Choice next = *from;
        for (next.ranks[i] = 0; next.ranks[i] < parameter_at(search, i)->values->len;
             next.ranks[i]++)
            keep_if_cheaper(search, next, (ParameterSet)1 << i, before, &best);
    }
    for (guint i = 0; i < count && best.cost == from->cost; i++)
        try_pairs(search, from, i, &best);
    return best;
}

static void start(InstanceSearch *search) {
    Choice *choice = &search->current;
    for (guint i = 0; i < search->space->parameters->len; i++)
        if (parameter_at(search, i)->kind == PARAMETER_FLAG)
            choice->ranks[i] =
                (guint8)MIN(search->flag_rank, parameter_at(search, i)->values->len - 1);
    choice->cost = cost_of(search, choice, ~(ParameterSet)0);
    for (Choice next; (next = best_neighbour(search, choice)).cost < choice->cost;)
        *choice = next;
    search->has_started = true;
}

InstanceSearch *instance_search_new(Arena *arena, const InstanceSpace *space, guint flag_rank) {
    InstanceSearch search = {arena,
                             space,
                             flag_rank,
                             .fewest_errors = INT_MAX,
                             .queue = arena_adopt(arena, g_array_new(false, false, sizeof(Choice)),
                                                  (GDestroyNotify)g_array_unref),
                             .tried = arena_name_table(arena)};
    return arena_copy(arena, &search, sizeof search);
}

const char *instance_search_current(InstanceSearch *search) {
    if (search->has_failed)
        return NULL;
    if (!search->has_started)
        start(search);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < search->space->parameters->len; i++)
        g_string_append_printf(text, "%s%s", parameter_at(search, i)->before,
                               argument_in(search, &search->current, i).text);
    return arena_printf(search->arena, "%s%s", text->str, search->space->ending);
}

void instance_search_follow(InstanceSearch *search, const InstanceSearch *leader) {
    Choice choice = leader->current;
    int cost = cost_of(search, &choice, ~(ParameterSet)0);
    for (guint i = 0; i < search->space->parameters->len; i++) {
        Choice next = choice;
        if (parameter_at(search, i)->kind == PARAMETER_FLAG)
            next.ranks[i] = search->current.ranks[i];
        if (cost_of(search, &next, ~(ParameterSet)0) < cost + MOST_ADDED_COST)
            choice = next;
    }
    search->current = choice;
}

static int cheapest_first(const void *a, const void *b) {
    return ((const Choice *)a)->cost - ((const Choice *)b)->cost;
}

// static assertion failed due to requirement '8U == 64'
static bool shows_number(const char *message, int64_t number) {
    for (const char *at = message; *at; at++) {
        if (g_ascii_isdigit(*at) && (at == message || !lexer_is_name_part(at[-1])) &&
            g_ascii_strtoll(at, NULL, 10) == number)
            return true;
    }
    return false;
}

static void list_neighbours(InstanceSearch *search, const char *evidence) {
    enum { ONLY_DERIVED = 4, SHOWN = -20 };
    g_autofree char *message = g_strndup(evidence, strcspn(evidence, "\n"));
    ParameterSet named = 0, derived = 0;
    for (char *name; (name = lexer_next_name(&evidence)); g_free(name)) {
        const ParameterSet *sources = g_hash_table_lookup(search->space->sources, name);
        derived |= sources ? *sources : 0;
        for (guint i = 0; i < search->space->parameters->len; i++)
            named |= (ParameterSet)g_str_equal(parameter_at(search, i)->name, name) << i;
    }
    const Choice *from = &search->current;
    int cost = cost_of(search, from, ~(ParameterSet)0);
    g_array_set_size(search->queue, 0);
    for (guint i = 0; i < search->space->parameters->len; i++) {
        // A variable's type need not be named where it does not suit.
        if (!((named | derived) >> i & 1) && parameter_at(search, i)->kind != PARAMETER_OTHER)
            continue;
        for (guint rank = 0; rank < parameter_at(search, i)->values->len; rank++) {
            Choice next = *from;
            next.ranks[i] = (guint8)rank;
            next.cost = cost_of(search, &next, ~(ParameterSet)0) - cost;
            if (rank == from->ranks[i] || next.cost > MOST_ADDED_COST)
                continue;
            next.cost += named >> i & 1 ? 0 : ONLY_DERIVED;
            if (parameter_at(search, i)->kind == PARAMETER_NUMBER &&
                shows_number(message, argument_in(search, from, i).number))
                next.cost +=
                    SHOWN * (1 + shows_number(message, argument_in(search, &next, i).number));
            g_array_append_val(search->queue, next);
        }
    }
    g_array_sort(search->queue, cheapest_first);
}

void instance_search_reject(InstanceSearch *search, int error_count, const char *evidence) {
    g_hash_table_add(search->tried, (void *)instance_search_current(search));
    // An error that two calls share shows at the second once the first is mended.
    const char *places = arena_strdup(search->arena, evidence + strcspn(evidence, "\n"));
    if (error_count <= search->fewest_errors &&
        (g_hash_table_add(search->tried, (void *)places) || error_count < search->fewest_errors)) {
        search->fewest_errors = error_count;
        list_neighbours(search, evidence);
    }
    while (search->queue->len > 0) {
        search->current = g_array_index(search->queue, Choice, 0);
        g_array_remove_index(search->queue, 0);
        if (!g_hash_table_contains(search->tried, instance_search_current(search)))
            return;
    }
    search->has_failed = true;
}
