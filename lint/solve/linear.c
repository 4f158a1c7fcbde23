#include "lint/solve/linear.h"

#include "lint/solve/term.h"

#include <string.h>

__extension__ typedef __int128 Wide;

enum { MOST_ROWS = 200, EQUALITY = 0, USED = 1, CONSTANT = 2, FACTORS = 3 };

// Rows are sparse, so loops take only the columns in a mask.
#define FOR_COLUMNS(i, mask)                                                                       \
    for (int64_t left = (mask), i; left && ((i) = __builtin_ctzll((uint64_t)left), true);          \
         left &= left - 1)

// Rows packed to the columns in use: the equality flag, the mask of the factors that are not zero,
// the constant, then the factors.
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

static void set_factor(int64_t *row, int64_t column, int64_t factor) {
    row[FACTORS + column] = factor;
    row[USED] = (row[USED] & ~(INT64_C(1) << column)) | (int64_t)(factor != 0) << column;
}

// row = row * keep + other * add
static void combine(System *system, int64_t *row, int64_t keep, const int64_t *other, int64_t add) {
    row[CONSTANT] = narrow(system, (Wide)row[CONSTANT] * keep + (Wide)other[CONSTANT] * add);
    FOR_COLUMNS (i, other[USED] | (keep != 1 ? row[USED] : 0))
        set_factor(row, i,
                   narrow(system, (Wide)row[FACTORS + i] * keep + (Wide)other[FACTORS + i] * add));
}

static Wide value_without(const int64_t *row, const int64_t *values, int column) {
    Wide sum = row[CONSTANT];
    FOR_COLUMNS (i, row[USED] & ~(INT64_C(1) << column))
        sum += (Wide)row[FACTORS + i] * values[i];
    return sum;
}

typedef enum { ROW_KEEP, ROW_DROP, ROW_FALSE } RowFate;

static RowFate reduce_row(int64_t *row) {
    FOR_COLUMNS (i, row[USED])
        if (ABS(row[FACTORS + i]) == 1)
            return ROW_KEEP;
    int64_t common = 0;
    FOR_COLUMNS (i, row[USED])
        common = integer_gcd(common, row[FACTORS + i]);
    if (common == 0)
        return (row[EQUALITY] ? row[CONSTANT] == 0 : row[CONSTANT] <= 0) ? ROW_DROP : ROW_FALSE;
    if (common == 1)
        return ROW_KEEP;
    if (row[EQUALITY] && row[CONSTANT] % common)
        return ROW_FALSE;
    row[CONSTANT] = -integer_floor_div(-row[CONSTANT], common);
    FOR_COLUMNS (i, row[USED])
        row[FACTORS + i] /= common;
    return ROW_KEEP;
}

// Of two rows that use the same columns: 1 if their factors are equal, -1 if opposite, else 0.
static int64_t direction(const int64_t *row, const int64_t *other) {
    bool is_equal = true, is_opposite = true;
    FOR_COLUMNS (i, row[USED]) {
        is_equal &= row[FACTORS + i] == other[FACTORS + i];
        is_opposite &= row[FACTORS + i] == -other[FACTORS + i];
    }
    return is_equal - is_opposite;
}

// Folds an inequality into an earlier one with the same or the opposite factors.
static RowFate merge_parallel(const System *system, const int64_t *row) {
    for (int k = 0; k < system->count && !row[EQUALITY]; k++) {
        int64_t *other = row_at(system, k);
        int64_t sign = other[USED] != row[USED] || other[EQUALITY] ? 0 : direction(row, other);
        if (!sign)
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

static int only_column(const int64_t *row) {
    return row[USED] && !(row[USED] & (row[USED] - 1)) ? __builtin_ctzll((uint64_t)row[USED]) : -1;
}

// Drops the rows that the variables' own bounds imply, which keeps elimination small.
static bool drop_implied(System *system) {
    double *low = g_newa(double, system->columns + 1), *high = g_newa(double, system->columns + 1);
    for (int i = 0; i < system->columns; i++) {
        low[i] = -(double)TERM_UNBOUNDED;
        high[i] = (double)TERM_UNBOUNDED;
    }
    for (int k = 0; k < system->count; k++) {
        const int64_t *row = row_at(system, k);
        int column = row[EQUALITY] ? -1 : only_column(row);
        if (column >= 0 && row[FACTORS + column] > 0)
            high[column] = (double)-row[CONSTANT];
        else if (column >= 0)
            low[column] = (double)row[CONSTANT];
    }
    int count = system->count;
    system->count = 0;
    for (int k = 0; k < count; k++) {
        const int64_t *row = row_at(system, k);
        double least = (double)row[CONSTANT], most = least, scale = ABS(least);
        FOR_COLUMNS (i, row[USED]) {
            double factor = (double)row[FACTORS + i];
            least += factor * (factor > 0 ? low[i] : high[i]);
            most += factor * (factor > 0 ? high[i] : low[i]);
        }
        bool is_exact = scale < 0x1p50;
        if (is_exact && (least > 0 || (row[EQUALITY] && most < 0)))
            return false;
        if (row[EQUALITY] || !is_exact || most > 0 || only_column(row) >= 0)
            append(system, row);
    }
    return true;
}

static bool simplify(System *system) {
    int count = system->count;
    system->count = 0;
    for (int k = 0; k < count; k++) {
        int64_t *row = row_at(system, k);
        RowFate fate = reduce_row(row);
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
    change[CONSTANT] = integer_floor_div(change[CONSTANT], pivot);
    FOR_COLUMNS (i, change[USED])
        set_factor(change, i, integer_floor_div(change[FACTORS + i], pivot));
    set_factor(change, column, ABS(pivot) == 1);
    for (int k = 0; k < system->count; k++) {
        int64_t *row = row_at(system, k);
        if (row[FACTORS + column])
            combine(system, row, 1, change, -row[FACTORS + column]);
    }
    Answer answer = solve_system(search, system);
    Wide own = ABS(pivot) == 1 ? 0 : search->values[column];
    search->values[column] = narrow(system, own - value_without(change, search->values, column));
    return answer == ANSWER_YES && system->overflowed ? ANSWER_UNKNOWN : answer;
}

// The variable that is cheapest to project away, an exact projection first.
static int pick_column(const System *system) {
    typedef struct {
        int64_t count[2], steepest[2]; // of the lower bounds, and of the upper
    } Bounds;
    size_t size = sizeof(Bounds) * (size_t)(system->columns + 1);
    Bounds *all = memset(g_alloca(size), 0, size);
    int64_t used = 0;
    for (int k = 0; k < system->count; k++) {
        const int64_t *row = row_at(system, k);
        used |= row[USED];
        FOR_COLUMNS (i, row[USED]) {
            bool side = row[FACTORS + i] > 0;
            all[i].count[side]++;
            all[i].steepest[side] = MAX(all[i].steepest[side], ABS(row[FACTORS + i]));
        }
    }
    int best = -1;
    int64_t best_cost = INT64_MAX;
    FOR_COLUMNS (i, used) {
        int64_t lowers = all[i].count[0], uppers = all[i].count[1];
        int64_t slack = MIN(MIN(all[i].steepest[0], all[i].steepest[1]), INT32_MAX);
        int64_t cost = lowers * uppers - lowers - uppers + (slack > 1 ? 1000 + slack : 0);
        if (cost <= best_cost) {
            best = (int)i;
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
        int64_t rest = narrow(system, value_without(row, search->values, column));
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
        FOR_COLUMNS (i, row[EQUALITY] ? row[USED] : 0) {
            if (ABS(row[FACTORS + i]) <= smallest) {
                smallest = ABS(row[FACTORS + i]);
                equality = k;
                column = (int)i;
            }
        }
    }
    if (equality >= 0)
        return eliminate_equality(search, system, equality, column);
    column = pick_column(system);
    return column < 0 ? ANSWER_YES : eliminate_variable(search, system, column);
}

static System system_of(const Row *rows, int row_count, int column_count) {
    System system = system_new(row_count, column_count);
    for (; system.count < row_count; system.count++) {
        const Row *from = &rows[system.count];
        int64_t *row = row_at(&system, system.count);
        row[EQUALITY] = from->is_equality;
        row[USED] = from->used;
        row[CONSTANT] = narrow(&system, from->constant);
        memcpy(row + FACTORS, from->factors, sizeof *row * (size_t)column_count);
        FOR_COLUMNS (i, from->used)
            set_factor(row, i, narrow(&system, from->factors[i]));
    }
    return system;
}

// The rows' numbers, without the factors that are zero.
static GBytes *key_of(const Row *rows, int row_count, int column_count) {
    size_t count = 1;
    for (int k = 0; k < row_count; k++)
        count += 2 + (size_t)__builtin_popcountll((uint64_t)rows[k].used);
    int64_t *words = g_new(int64_t, count), *next = words;
    *next++ = column_count;
    for (const Row *row = rows; row < rows + row_count; row++) {
        *next++ = row->is_equality ? ~row->used : row->used;
        *next++ = row->constant;
        FOR_COLUMNS (i, row->used)
            *next++ = row->factors[i];
    }
    return g_bytes_new_take(words, count * sizeof *words);
}

// g_bytes_hash goes byte by byte.
static guint hash_key(const void *key) {
    gsize size;
    const uint64_t *words = g_bytes_get_data((GBytes *)key, &size);
    uint64_t hash = 0;
    for (gsize i = 0; i < size / sizeof *words; i++)
        hash = (hash << 5 | hash >> 59) * UINT64_C(0x9e3779b97f4a7c15) + words[i];
    return (guint)(hash ^ hash >> 32);
}

typedef struct {
    Answer answer;
    int64_t cost;
    int64_t values[];
} Solution;

GHashTable *linear_solutions_new(Arena *arena) {
    return arena_adopt(
        arena,
        g_hash_table_new_full(hash_key, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free),
        (GDestroyNotify)g_hash_table_unref);
}

Answer linear_solve(GHashTable *solutions, const Row *rows, int row_count, int column_count,
                    int64_t *values, int64_t *budget) {
    enum { MOST_SOLUTIONS = 20000 };
    size_t size = sizeof *values * (size_t)column_count;
    g_autoptr(GBytes) key = key_of(rows, row_count, column_count);
    Solution *known = g_hash_table_lookup(solutions, key);
    // It is paid for again, so that no answer depends on what is remembered.
    if (known && known->cost < *budget) {
        *budget -= known->cost;
        memcpy(values, known->values, size);
        return known->answer;
    }
    g_auto(System) system = system_of(rows, row_count, column_count);
    int64_t before = *budget;
    Answer answer = solve_system(&(OmegaState){memset(values, 0, size), budget}, &system);
    if (*budget <= 0)
        return answer;
    if (g_hash_table_size(solutions) == MOST_SOLUTIONS)
        g_hash_table_remove_all(solutions);
    known = g_malloc(sizeof(Solution) + size);
    *known = (Solution){answer, before - *budget};
    memcpy(known->values, values, size);
    g_hash_table_insert(solutions, g_steal_pointer(&key), known);
    return answer;
}
