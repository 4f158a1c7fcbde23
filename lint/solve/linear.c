#include "lint/solve/linear.h"

#include "lint/solve/term.h"

#include <string.h>

__extension__ typedef __int128 Wide;

enum { MOST_ROWS = 200, EQUALITY = 0, CONSTANT = 1, FACTORS = 2 };

// Rows packed to the columns in use: the equality flag, the constant, then the factors.
typedef struct {
    int64_t *cells;
    int count, columns;
    bool overflowed;
} System;

typedef struct {
    int64_t *values, *budget;
} OmegaState;

static void system_clear(System *system) {
    g_free(system->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(System, system_clear)

static System system_new(int capacity, int columns) {
    return (System){g_new(int64_t, (size_t)(capacity + 1) * (size_t)(columns + FACTORS)), 0,
                    columns, false};
}

static int64_t *row_at(const System *system, int index) {
    return system->cells + (size_t)index * (size_t)(system->columns + FACTORS);
}

static int64_t *append(System *system, const int64_t *row) {
    int64_t *end = row_at(system, system->count++);
    return end == row ? end : memcpy(end, row, sizeof *row * (size_t)(system->columns + FACTORS));
}

static System system_copy(const System *from) {
    System copy = system_new(from->count + 1, from->columns);
    for (int i = 0; i < from->count; i++)
        append(&copy, row_at(from, i));
    return copy;
}

static int64_t narrow(System *system, Wide value) {
    system->overflowed |= value > TERM_UNBOUNDED || value < -TERM_UNBOUNDED;
    return system->overflowed ? 0 : (int64_t)value;
}

// row = row * keep + other * add
static void combine(System *system, int64_t *row, int64_t keep, const int64_t *other, int64_t add) {
    for (int i = CONSTANT; i < FACTORS + system->columns; i++)
        if (other[i] || (row[i] && keep != 1))
            row[i] = narrow(system, (Wide)row[i] * keep + (Wide)other[i] * add);
}

static Wide value_without(const System *system, const int64_t *row, const int64_t *values,
                          int column) {
    Wide sum = row[CONSTANT];
    for (int i = 0; i < system->columns; i++)
        if (i != column)
            sum += (Wide)row[FACTORS + i] * values[i];
    return sum;
}

typedef enum { ROW_KEEP, ROW_DROP, ROW_FALSE } RowFate;

static RowFate reduce_row(const System *system, int64_t *row) {
    int64_t common = 0;
    for (int i = 0; i < system->columns && common != 1; i++)
        if (row[FACTORS + i])
            common = integer_gcd(common, row[FACTORS + i]);
    if (common == 0)
        return (row[EQUALITY] ? row[CONSTANT] == 0 : row[CONSTANT] <= 0) ? ROW_DROP : ROW_FALSE;
    if (common == 1)
        return ROW_KEEP;
    if (row[EQUALITY] && row[CONSTANT] % common)
        return ROW_FALSE;
    row[CONSTANT] = -integer_floor_div(-row[CONSTANT], common);
    for (int i = 0; i < system->columns; i++)
        row[FACTORS + i] /= common;
    return ROW_KEEP;
}

// Folds an inequality into an earlier one with the same or the opposite factors.
static RowFate merge_parallel(const System *system, const int64_t *row) {
    int lead = FACTORS;
    while (lead < FACTORS + system->columns - 1 && !row[lead])
        lead++;
    for (int k = 0; k < system->count && !row[EQUALITY]; k++) {
        int64_t *other = row_at(system, k);
        if (other[EQUALITY] || ABS(other[lead]) != ABS(row[lead]))
            continue;
        int64_t sign = other[lead] == row[lead] ? 1 : -1;
        int i = FACTORS;
        while (i < FACTORS + system->columns && row[i] == sign * other[i])
            i++;
        if (i < FACTORS + system->columns)
            continue;
        if (sign > 0) {
            other[CONSTANT] = MAX(other[CONSTANT], row[CONSTANT]);
            return ROW_DROP;
        }
        if (row[CONSTANT] >= -other[CONSTANT]) {
            other[EQUALITY] = true;
            return row[CONSTANT] == -other[CONSTANT] ? ROW_DROP : ROW_FALSE;
        }
    }
    return ROW_KEEP;
}

static int only_column(const System *system, const int64_t *row) {
    int found = -1;
    for (int i = 0; i < system->columns; i++) {
        if (row[FACTORS + i] && found >= 0)
            return -1;
        if (row[FACTORS + i])
            found = i;
    }
    return found;
}

// Drops the rows that the variables' own bounds imply, which keeps elimination small.
static bool drop_implied(System *system) {
    int64_t low[LINEAR_MOST_COLUMNS] = {0}, high[LINEAR_MOST_COLUMNS] = {0};
    for (int i = 0; i < system->columns; i++) {
        low[i] = -TERM_UNBOUNDED;
        high[i] = TERM_UNBOUNDED;
    }
    for (int k = 0; k < system->count; k++) {
        const int64_t *row = row_at(system, k);
        int column = row[EQUALITY] ? -1 : only_column(system, row);
        if (column >= 0 && row[FACTORS + column] > 0)
            high[column] = -row[CONSTANT];
        else if (column >= 0)
            low[column] = row[CONSTANT];
    }
    int count = system->count;
    system->count = 0;
    for (int k = 0; k < count; k++) {
        const int64_t *row = row_at(system, k);
        double least = (double)row[CONSTANT], most = least, scale = ABS(least);
        int used = 0;
        for (int i = 0; i < system->columns; i++) {
            if (!row[FACTORS + i])
                continue;
            double factor = (double)row[FACTORS + i];
            used++;
            least += factor * (double)(factor > 0 ? low[i] : high[i]);
            most += factor * (double)(factor > 0 ? high[i] : low[i]);
        }
        bool is_exact = scale < 0x1p50;
        if (is_exact && (least > 0 || (row[EQUALITY] && most < 0)))
            return false;
        if (row[EQUALITY] || !is_exact || most > 0 || used == 1)
            append(system, row);
    }
    return true;
}

static bool simplify(System *system) {
    int count = system->count;
    system->count = 0;
    for (int k = 0; k < count; k++) {
        int64_t *row = row_at(system, k);
        RowFate fate = reduce_row(system, row);
        if (fate == ROW_KEEP)
            fate = merge_parallel(system, row);
        if (fate == ROW_FALSE)
            return false;
        if (fate == ROW_KEEP)
            append(system, row);
    }
    return drop_implied(system);
}

static Answer solve_system(OmegaState *search, System *system);

// Solves for the variable if its factor is one; else shrinks the other factors, as Euclid does.
static Answer eliminate_equality(OmegaState *search, System *system, int index, int column) {
    g_auto(System) saved = system_new(1, system->columns);
    int64_t *change = append(&saved, row_at(system, index));
    int64_t pivot = change[FACTORS + column];
    for (int i = CONSTANT; i < FACTORS + system->columns; i++)
        change[i] = integer_floor_div(change[i], pivot);
    change[FACTORS + column] = ABS(pivot) == 1;
    for (int k = 0; k < system->count; k++) {
        int64_t *row = row_at(system, k);
        if (row[FACTORS + column])
            combine(system, row, 1, change, -row[FACTORS + column]);
    }
    Answer answer = solve_system(search, system);
    Wide own = ABS(pivot) == 1 ? 0 : search->values[column];
    search->values[column] =
        narrow(system, own - value_without(system, change, search->values, column));
    return answer == ANSWER_YES && system->overflowed ? ANSWER_UNKNOWN : answer;
}

// The variable that is cheapest to project away, an exact projection first.
static int pick_column(const System *system) {
    int best = -1;
    int64_t best_cost = INT64_MAX;
    for (int i = 0; i < system->columns; i++) {
        int64_t lowers = 0, uppers = 0, steepest_lower = 0, steepest_upper = 0;
        for (int k = 0; k < system->count; k++) {
            int64_t factor = row_at(system, k)[FACTORS + i];
            lowers += factor < 0;
            uppers += factor > 0;
            steepest_lower = MAX(steepest_lower, -factor);
            steepest_upper = MAX(steepest_upper, factor);
        }
        int64_t slack = MIN(MIN(steepest_lower, steepest_upper), INT32_MAX);
        int64_t cost = lowers * uppers - lowers - uppers + (slack > 1 ? 1000 + slack : 0);
        if (lowers + uppers && cost <= best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

// Solves the projection. In the dark one, every solution leaves room for an integer.
static Answer solve_shadow(OmegaState *search, const System *system, int column, bool is_dark) {
    int lowers = 0, uppers = 0;
    for (int k = 0; k < system->count; k++) {
        lowers += row_at(system, k)[FACTORS + column] < 0;
        uppers += row_at(system, k)[FACTORS + column] > 0;
    }
    int rows = system->count - lowers - uppers + lowers * uppers;
    if (rows > MOST_ROWS)
        return ANSWER_UNKNOWN;
    g_auto(System) shadow = system_new(rows, system->columns);
    for (int k = 0; k < system->count; k++) {
        const int64_t *upper = row_at(system, k);
        int64_t a = upper[FACTORS + column];
        if (a == 0)
            append(&shadow, upper);
        for (int j = 0; j < system->count && a > 0; j++) {
            const int64_t *lower = row_at(system, j);
            int64_t b = -lower[FACTORS + column];
            if (b <= 0)
                continue;
            int64_t *row = append(&shadow, upper);
            combine(&shadow, row, b, lower, a);
            if (is_dark)
                row[CONSTANT] = narrow(&shadow, row[CONSTANT] + (Wide)(a - 1) * (b - 1));
        }
    }
    return solve_system(search, &shadow);
}

static bool extend_solution(OmegaState *search, System *system, int column) {
    int64_t low = -TERM_UNBOUNDED, high = TERM_UNBOUNDED;
    for (int k = 0; k < system->count; k++) {
        const int64_t *row = row_at(system, k);
        int64_t factor = row[FACTORS + column];
        if (!factor)
            continue;
        int64_t rest = narrow(system, value_without(system, row, search->values, column));
        if (factor > 0)
            high = MIN(high, integer_floor_div(-rest, factor));
        else
            low = MAX(low, -integer_floor_div(-rest, -factor));
    }
    search->values[column] = CLAMP(0, low, high);
    return low <= high && !system->overflowed;
}

// A solution outside the dark shadow lies close to one of the bounds on a given side.
static Answer solve_splinters(OmegaState *search, const System *system, int column) {
    int64_t steepest[2] = {1, 1};
    for (int k = 0; k < system->count; k++) {
        int64_t factor = row_at(system, k)[FACTORS + column];
        steepest[factor > 0] = MAX(steepest[factor > 0], ABS(factor));
    }
    bool side = steepest[1] < steepest[0];
    for (int k = 0; k < system->count; k++) {
        int64_t factor = row_at(system, k)[FACTORS + column], across = steepest[!side];
        if (!factor || (factor > 0) != side)
            continue;
        Wide last = ((Wide)ABS(factor) * across - ABS(factor) - across) / across;
        for (int64_t gap = 0; gap <= last; gap++) {
            g_auto(System) splinter = system_copy(system);
            row_at(&splinter, k)[EQUALITY] = true;
            row_at(&splinter, k)[CONSTANT] += gap;
            Answer answer = solve_system(search, &splinter);
            if (answer != ANSWER_NO)
                return answer;
        }
    }
    return ANSWER_NO;
}

static Answer eliminate_variable(OmegaState *search, System *system, int column) {
    Answer answer = solve_shadow(search, system, column, false);
    if (answer != ANSWER_YES || extend_solution(search, system, column))
        return answer;
    answer = solve_shadow(search, system, column, true);
    if (answer == ANSWER_NO)
        return solve_splinters(search, system, column);
    return answer == ANSWER_YES && extend_solution(search, system, column) ? ANSWER_YES
                                                                           : ANSWER_UNKNOWN;
}

static Answer solve_system(OmegaState *search, System *system) {
    *search->budget -= system->count + 1;
    if (system->overflowed || *search->budget <= 0)
        return ANSWER_UNKNOWN;
    if (!simplify(system))
        return ANSWER_NO;
    int equality = -1, column = -1;
    int64_t smallest = INT64_MAX;
    // One equality is worked down to a unit factor before the next is begun.
    for (int k = 0; k < system->count && equality < 0; k++) {
        const int64_t *row = row_at(system, k);
        for (int i = 0; i < system->columns && row[EQUALITY]; i++) {
            if (row[FACTORS + i] && ABS(row[FACTORS + i]) <= smallest) {
                smallest = ABS(row[FACTORS + i]);
                equality = k;
                column = i;
            }
        }
    }
    if (equality >= 0)
        return eliminate_equality(search, system, equality, column);
    column = pick_column(system);
    return column < 0 ? ANSWER_YES : eliminate_variable(search, system, column);
}

Answer linear_solve(const Row *rows, int row_count, int column_count, int64_t *values,
                    int64_t *budget) {
    g_auto(System) system = system_new(row_count, column_count);
    for (; system.count < row_count; system.count++) {
        const Row *from = &rows[system.count];
        int64_t *row = row_at(&system, system.count);
        row[EQUALITY] = from->is_equality;
        row[CONSTANT] = narrow(&system, from->constant);
        for (int i = 0; i < column_count; i++)
            row[FACTORS + i] = narrow(&system, from->factors[i]);
    }
    memset(values, 0, sizeof(int64_t) * (size_t)column_count);
    OmegaState search = {values, budget};
    return solve_system(&search, &system);
}
