#include "lint/solve/algebra.h"

#include "lint/solve/rewrite.h"

enum { MOST_ENUMERATED = 32 };

// Wider bounds only cause overflow, and solutions stay near zero without them.
#define WIDEST_BOUND (INT64_C(1) << 30)

typedef struct {
    Terms *terms;
    GHashTable *solutions; // for linear_solve
    Term *const *goals;
    int goal_count;
    GArray *rows;
    // Disjunctions, and columns that are not linear in their arguments; NULL once split.
    GPtrArray *agenda;
    Term *columns[LINEAR_MOST_COLUMNS];
    int64_t values[LINEAR_MOST_COLUMNS];
    int column_count;
    bool is_too_large;
    int64_t *budget;
} Problem;

static void add_row(Problem *problem, Term *term, bool is_equality);

static bool has_constant_divisor(const Term *term) {
    return (term->kind == TERM_DIV || term->kind == TERM_MOD) && term_is_constant(term->args[1]);
}

static void define_column(Problem *problem, Term *part) {
    Terms *terms = problem->terms;
    if (has_constant_divisor(part)) {
        Term *rest = term_add_scaled(terms, part->args[0], part, -part->args[1]->value);
        add_row(problem, term_scale(terms, rest, -1), false);
        add_row(problem, term_plus(terms, rest, 1 - part->args[1]->value), false);
        return;
    }
    if (part->low > -WIDEST_BOUND)
        add_row(problem, term_sub(terms, term_constant(terms, part->low), part), false);
    if (part->high < WIDEST_BOUND || (part->traits & TRAITS_VARYING && part->high <= UINT32_MAX))
        add_row(problem, term_plus(terms, part, -part->high), false);
    for (int i = 0; i < 2 && (part->kind == TERM_MIN || part->kind == TERM_MAX); i++)
        add_row(problem,
                term_scale(terms, term_sub(terms, part, part->args[i]),
                           part->kind == TERM_MIN ? 1 : -1),
                false);
    if (!term_is_leaf(part))
        g_ptr_array_add(problem->agenda, part);
}

static int column_of(Problem *problem, Term *part) {
    for (int i = 0; i < problem->column_count; i++)
        if (problem->columns[i] == part)
            return i;
    if (problem->column_count == LINEAR_MOST_COLUMNS) {
        problem->is_too_large = true;
        return 0;
    }
    int column = problem->column_count++;
    problem->columns[column] = part;
    define_column(problem, part);
    return column;
}

// Which repeat of a wrapped term's range `value` lies in.
static int64_t period_of(const Term *wrap, int64_t value) {
    return integer_floor_div(value - wrap->low, wrap->high - wrap->low + 1);
}

// Splitting over a few periods avoids factors of 2^32, which overflow in elimination.
static bool wraps_often(const Term *wrap) {
    return period_of(wrap, wrap->args[0]->high) - period_of(wrap, wrap->args[0]->low) > 2;
}

// A remainder or a wrapped value, written with a quotient. NULL for other terms.
static Term *as_quotient(Terms *terms, const Term *part) {
    bool is_wrap = part->kind == TERM_WRAP && wraps_often(part);
    if (!is_wrap && !(part->kind == TERM_MOD && has_constant_divisor(part)))
        return NULL;
    int64_t period = is_wrap ? INT64_C(1) << ABS(part->value) : part->args[1]->value;
    Term *shifted = term_plus(terms, part->args[0], is_wrap && part->value < 0 ? period / 2 : 0);
    return term_add_scaled(terms, part->args[0],
                           term_div(terms, shifted, term_constant(terms, period)), -period);
}

static void accumulate(Problem *problem, int64_t *cell, int64_t a, int64_t b) {
    problem->is_too_large |=
        __builtin_mul_overflow(a, b, &a) || __builtin_add_overflow(*cell, a, cell);
}

static void add_to_row(Problem *problem, Row *row, Term *term, int64_t factor) {
    accumulate(problem, &row->constant, term_offset(term), factor);
    for (int i = 0; i < term_part_count(term) && !problem->is_too_large; i++) {
        int64_t scaled = 0;
        accumulate(problem, &scaled, term_factor(term, i), factor);
        Term *part = term_part(term, i), *expanded = as_quotient(problem->terms, part);
        if (expanded) {
            add_to_row(problem, row, expanded, scaled);
            continue;
        }
        int column = column_of(problem, part);
        accumulate(problem, &row->factors[column], scaled, 1);
        row->used |= INT64_C(1) << column;
    }
}

static void add_row(Problem *problem, Term *term, bool is_equality) {
    Row row = {.is_equality = is_equality};
    add_to_row(problem, &row, term, 1);
    g_array_append_val(problem->rows, row);
}

// On the agenda, the problem itself marks the next entry as a condition rather than a column.
static void require(Problem *problem, Term *condition) {
    if (condition->kind == TERM_AND) {
        for (int i = 0; i < condition->count; i++)
            require(problem, condition->args[i]);
    } else if (condition->kind == TERM_AT_MOST_ZERO || condition->kind == TERM_ZERO) {
        add_row(problem, condition->args[0], condition->kind == TERM_ZERO);
    } else if (term_is_constant(condition)) {
        add_row(problem, term_not(problem->terms, condition), true);
    } else {
        g_ptr_array_add(problem->agenda, problem);
        g_ptr_array_add(problem->agenda, condition);
    }
}

static Model current_model(Problem *problem) {
    return (Model){problem->terms, problem->column_count, problem->columns, problem->values};
}

static Answer search(Problem *problem);

// Tries one case: `condition` holds, and `part`, if given, equals `value`.
static Answer try_case(Problem *problem, Answer so_far, Term *condition, Term *part, Term *value) {
    if (so_far == ANSWER_YES || term_is_false(condition))
        return so_far;
    guint rows = problem->rows->len, agenda = problem->agenda->len;
    int columns = problem->column_count;
    require(problem, condition);
    if (part)
        add_row(problem, term_sub(problem->terms, part, value), true);
    Answer answer = search(problem);
    if (answer == ANSWER_YES)
        return answer;
    g_array_set_size(problem->rows, rows);
    g_ptr_array_set_size(problem->agenda, (gint)agenda);
    problem->column_count = columns;
    problem->is_too_large = false;
    return answer == ANSWER_NO ? so_far : answer;
}

static Answer split_condition(Problem *problem, Term *condition) {
    Terms *terms = problem->terms;
    Answer answer = ANSWER_NO;
    if (condition->kind == TERM_NONZERO) {
        Term *value = condition->args[0];
        answer = try_case(problem, answer, term_lt(terms, value, terms->zero), NULL, NULL);
        return try_case(problem, answer, term_lt(terms, terms->zero, value), NULL, NULL);
    }
    for (int i = 0; i < condition->count; i++)
        answer = try_case(problem, answer, condition->args[i], NULL, NULL);
    return answer;
}

// Fixing one argument makes the term simpler. Only a narrow argument can be tried in full.
static Answer split_nonlinear(Problem *problem, Term *part) {
    Terms *terms = problem->terms;
    Term *fixed = NULL;
    bool is_division = part->kind == TERM_DIV || part->kind == TERM_MOD;
    for (int i = is_division; i < part->count; i++) {
        Term *arg = part->args[i];
        if (!term_is_constant(arg) &&
            (!fixed || arg->high / 2 - arg->low / 2 < fixed->high / 2 - fixed->low / 2))
            fixed = arg;
    }
    if (!fixed)
        return ANSWER_UNKNOWN;
    bool is_narrow = fixed->high / 2 - fixed->low / 2 < MOST_ENUMERATED / 2;
    Model model = current_model(problem);
    int64_t guess = CLAMP(model_value(&model, fixed), 1, INT32_MAX);
    int64_t first = is_narrow ? fixed->low : guess, last = is_narrow ? fixed->high : guess + 1;
    Answer answer = is_narrow ? ANSWER_NO : ANSWER_UNKNOWN;
    for (int64_t value = first; value <= last; value++) {
        Term *constant = term_constant(terms, value);
        answer = try_case(problem, answer, term_eq(terms, fixed, constant), part,
                          term_replace(terms, part, fixed, constant));
    }
    return answer;
}

static Answer split_wrap(Problem *problem, Term *wrap) {
    Terms *terms = problem->terms;
    Term *inner = wrap->args[0];
    Answer answer = ANSWER_NO;
    for (int64_t i = period_of(wrap, inner->high); i >= period_of(wrap, inner->low); i--) {
        Term *value = term_plus(terms, inner, -i * (wrap->high - wrap->low + 1));
        Term *fits = term_and(terms, term_le(terms, term_constant(terms, wrap->low), value),
                              term_le(terms, value, term_constant(terms, wrap->high)));
        answer = try_case(problem, answer, fits, wrap, value);
    }
    return answer;
}

static Answer split_column(Problem *problem, Term *part) {
    Terms *terms = problem->terms;
    Term *condition = part, *yes = terms->one, *no = terms->zero;
    if (part->kind == TERM_CHOICE) {
        condition = part->args[0];
        yes = part->args[1];
        no = part->args[2];
    } else if (part->kind == TERM_MIN || part->kind == TERM_MAX) {
        condition = term_le(terms, part->args[0], part->args[1]);
        yes = part->args[part->kind == TERM_MAX];
        no = part->args[part->kind == TERM_MIN];
    } else if (!term_is_truth(part)) {
        return (part->kind == TERM_WRAP ? split_wrap : split_nonlinear)(problem, part);
    }
    Answer answer = try_case(problem, ANSWER_NO, condition, part, yes);
    return try_case(problem, answer, term_not(terms, condition), part, no);
}

static Answer search(Problem *problem) {
    if (problem->is_too_large)
        return ANSWER_UNKNOWN;
    Answer answer =
        linear_solve(problem->solutions, (const Row *)problem->rows->data, (int)problem->rows->len,
                     problem->column_count, problem->values, problem->budget);
    if (answer != ANSWER_YES)
        return answer;
    Model model = current_model(problem);
    bool holds = true;
    for (int i = 0; i < problem->goal_count && holds; i++)
        holds = model_value(&model, problem->goals[i]);
    if (holds)
        return ANSWER_YES;
    for (guint i = 0; i < problem->agenda->len; i++) {
        bool is_condition = problem->agenda->pdata[i] == problem;
        i += is_condition;
        Term *item = problem->agenda->pdata[i];
        if (!item)
            continue;
        int64_t value = model_value(&model, item);
        if (is_condition ? value != 0 : value == problem->values[column_of(problem, item)])
            continue;
        problem->agenda->pdata[i] = NULL;
        answer = is_condition ? split_condition(problem, item) : split_column(problem, item);
        problem->agenda->pdata[i] = item;
        return answer;
    }
    return ANSWER_UNKNOWN;
}

Answer algebra_solve(Terms *terms, GHashTable *solutions, Term *const *conditions, int count,
                     Model *model, int64_t *budget) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GPtrArray) agenda = g_ptr_array_new();
    Problem problem = {.terms = terms,
                       .solutions = solutions,
                       .goals = conditions,
                       .goal_count = count,
                       .rows = rows,
                       .agenda = agenda,
                       .budget = budget};
    for (int i = 0; i < count; i++)
        require(&problem, conditions[i]);
    Answer answer = search(&problem);
    if (answer == ANSWER_YES) {
        size_t columns = (size_t)problem.column_count;
        *model = (Model){terms, problem.column_count,
                         arena_copy(terms->arena, problem.columns, sizeof(Term *) * columns),
                         arena_copy(terms->arena, problem.values, sizeof(int64_t) * columns)};
    }
    return answer;
}
