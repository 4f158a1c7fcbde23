#include "lint/analysis/eval/induction.h"

#include "lint/analysis/eval/place.h"

enum { DATA_TRAITS = TRAIT_DATA | TRAIT_REAL | TRAIT_COLLECTIVE | TRAIT_TICKET };

static Induction *variable_at(const LoopStudy *study, guint index) {
    return &g_array_index(study->variables, Induction, index);
}

static const Contents *contents_in(State state, const Object *object) {
    const Contents *contents = memory_get(state.memory, object);
    return contents ? contents : object->initial;
}

static Term *value_in(const LoopStudy *study, State state, const Induction *variable) {
    const Contents *contents = contents_in(state, variable->object);
    return variable->type
               ? contents_read(study->walk->analysis, contents, variable->offset, variable->type)
               : contents->background;
}

static void set_base(LoopStudy *study, Induction *variable, Term *base) {
    bool is_whole = variable->type && variable->type->kind == TYPE_POINTER && term_is_false(base);
    const IrType *type = is_whole ? &type_pointer : &type_size;
    if (variable->type && variable->type->kind != TYPE_POINTER)
        type = variable->type;
    variable->base = base;
    variable->placeholder = unknown_value(study->walk->analysis, type, TRAIT_PLACEHOLDER, NULL, 0);
    variable->guess = unknown_value(study->walk->analysis, type, TRAIT_GUESS, NULL, 0)->symbol;
}

static void add_variable(LoopStudy *study, Induction variable, bool changes_object) {
    Terms *terms = study->walk->terms;
    variable.initial = value_in(study, study->entry, &variable);
    set_base(study, &variable,
             changes_object ? terms->zero
                            : term_sub(terms, variable.initial,
                                       term_parts_without(terms, variable.initial, TRAIT_ADDRESS)));
    g_array_append_val(study->variables, variable);
}

static bool add_change(LoopStudy *study, Induction change, State before, State after) {
    Terms *terms = study->walk->terms;
    Term *old = value_in(study, before, &change), *new = value_in(study, after, &change);
    if (old == new)
        return false;
    bool changes_object = term_sub(terms, new, old)->traits & TRAIT_ADDRESS;
    for (guint i = 0; i < study->variables->len; i++) {
        Induction *known = variable_at(study, i);
        if (known->object != change.object || !known->type != !change.type ||
            known->offset != change.offset)
            continue;
        if (!changes_object || term_is_false(known->base))
            return false;
        set_base(study, known, terms->zero);
        return true;
    }
    add_variable(study, change, changes_object);
    return true;
}

void induction_recall(LoopStudy *study, const GArray *earlier) {
    for (guint i = 0; i < earlier->len; i++) {
        const Induction *known = &g_array_index(earlier, Induction, i);
        if (known->next != known->placeholder && memory_get(study->entry.memory, known->object))
            add_variable(
                study,
                (Induction){.object = known->object, .offset = known->offset, .type = known->type},
                term_is_false(known->base) && (known->initial->traits & TRAIT_ADDRESS));
    }
}

bool induction_add_changes(LoopStudy *study, State before, State after) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    memory_changes(before.memory, after.memory, objects);
    bool is_new = false;
    for (guint i = 0; i < objects->len; i++) {
        Object *object = objects->pdata[i];
        bool is_inner = object_is_local(object)
                            ? !memory_get(study->entry.memory, object)
                            : !object->variable && object->base->id >= study->first_term;
        if (is_inner)
            continue;
        is_new |= add_change(study, (Induction){.object = object}, before, after);
        const Contents *sides[] = {contents_in(before, object), contents_in(after, object)};
        for (int side = 0; side < 2; side++)
            for (const Cell *cell = sides[side]->cells;
                 cell < sides[side]->cells + sides[side]->count; cell++)
                is_new |= add_change(
                    study,
                    (Induction){.object = object, .offset = cell->offset, .type = cell->type},
                    before, after);
    }
    return is_new;
}

static void install(Walk *walk, const Induction *variable, Term *value) {
    const Contents *contents = contents_of(walk, variable->object);
    set_contents(walk, variable->object,
                 variable->type ? contents_store(&walk->store, contents,
                                                 (Cell){variable->offset, variable->type, value})
                                : contents_forget(walk->store.arena, contents, INT64_MIN, INT64_MIN,
                                                  false, value));
    walk->steps++;
}

void induction_install_placeholders(LoopStudy *study) {
    Walk *walk = study->walk;
    walk->state = study->entry;
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = variable_at(study, i);
        install(walk, variable, term_add(walk->terms, variable->base, variable->placeholder));
    }
}

typedef bool (*Acceptance)(const Induction *variable);

static bool is_made_of(const LoopStudy *study, Term *term, Acceptance accept) {
    Terms *terms = study->walk->terms;
    // A term that is older than the study holds nothing that the loop made.
    if (term->id < study->first_term || !term_meet(terms, term))
        return true;
    for (int i = 0; i < term->count; i++)
        if (!is_made_of(study, term->args[i], accept))
            return false;
    const Object *object =
        term->symbol && term->traits == TRAIT_ADDRESS ? term->symbol->owner : NULL;
    if (!term->symbol || term->count || !(term->traits & TRAITS_UNCERTAIN) ||
        (object && object->variable))
        return true;
    for (guint i = 0; accept && i < study->variables->len; i++)
        if (variable_at(study, i)->placeholder == term)
            return accept(variable_at(study, i));
    return false;
}

// Whether `term` depends, among what the loop changes, only on variables that `accept` accepts.
static bool depends_only_on(const LoopStudy *study, Term *term, Acceptance accept) {
    term_start_traversal(study->walk->terms);
    return is_made_of(study, term, accept);
}

static bool is_periodic(const Induction *variable) {
    return variable->form == FORM_PERIODIC;
}

static bool has_own_form(const Induction *variable) {
    return variable->form != FORM_UNKNOWN && variable->form != FORM_DERIVED;
}

bool induction_is_lost(const Induction *variable) {
    return variable->form == FORM_UNKNOWN && !(variable->next->traits & DATA_TRAITS) &&
           !(variable->type && variable->type->kind == TYPE_FLOAT);
}

static Term *first_value(const LoopStudy *study, const Induction *variable) {
    return term_sub(study->walk->terms, variable->initial, variable->base);
}

static void find_periods(LoopStudy *study) {
    guint count = study->variables->len;
    for (guint i = 0; i < count; i++)
        variable_at(study, i)->cycle[0] = first_value(study, variable_at(study, i));
    for (int period = 1; period <= LONGEST_PERIOD; period++) {
        g_autoptr(Substitution) step = substitution_new(study->walk->terms);
        for (guint i = 0; i < count; i++)
            if (variable_at(study, i)->cycle[period - 1])
                substitution_bind(step, variable_at(study, i)->placeholder,
                                  variable_at(study, i)->cycle[period - 1]);
        for (guint i = 0; i < count; i++) {
            Induction *variable = variable_at(study, i);
            variable->cycle[period] =
                induction_is_lost(variable) ? substitute(step, variable->next) : NULL;
            if (variable->cycle[period] == variable->cycle[0]) {
                variable->form = FORM_PERIODIC;
                variable->period = period;
            }
        }
        // A value that merely came back does not repeat unless all that it depends on does.
        for (bool is_pruned = true; is_pruned;) {
            is_pruned = false;
            for (guint i = 0; i < count; i++) {
                Induction *variable = variable_at(study, i);
                if (is_periodic(variable) && !depends_only_on(study, variable->next, is_periodic)) {
                    variable->form = FORM_UNKNOWN;
                    is_pruned = true;
                }
            }
        }
    }
}

// while (threads < n) threads *= 2; A loop with a known bound, or that does more, is unrolled.
static bool doubles_to_unknown(const LoopStudy *study, const Induction *variable) {
    return !study->walk->run && !study->calls_cuda && variable->type &&
           variable->type->kind == TYPE_INT && variable->step == variable->placeholder &&
           term_is_constant(variable->initial) && variable->initial->value > 0 &&
           term_is_true(term_conjuncts_without(study->walk->terms, study->goes_on, SIZE_TRAITS));
}

void induction_solve(LoopStudy *study, State after) {
    Terms *terms = study->walk->terms;
    bool has_lost = false;
    study->some_iteration = term_variable(terms, TRAIT_GUESS, 0, INT32_MAX, NULL);
    for (guint i = 0; i < study->variables->len; i++) {
        Induction *variable = variable_at(study, i);
        variable->next = term_sub(terms, value_in(study, after, variable), variable->base);
        variable->step = term_sub(terms, variable->next, variable->placeholder);
        if (variable->type && depends_only_on(study, variable->step, NULL))
            variable->form = FORM_LINEAR;
        else if (doubles_to_unknown(study, variable))
            variable->form = FORM_DOUBLING;
        has_lost |= induction_is_lost(variable);
    }
    if (has_lost)
        find_periods(study);
    for (guint i = 0; i < study->variables->len; i++) {
        Induction *variable = variable_at(study, i);
        if (variable->form == FORM_UNKNOWN && variable->type &&
            depends_only_on(study, variable->next, has_own_form))
            variable->form = FORM_DERIVED;
    }
}

static Term *own_value_at(const LoopStudy *study, const Induction *variable, Term *counter) {
    Terms *terms = study->walk->terms;
    if (variable->form == FORM_LINEAR)
        return term_add(terms, first_value(study, variable),
                        term_mul(terms, counter, variable->step));
    if (variable->form == FORM_DOUBLING)
        return term_mul(terms, variable->initial, term_power_of_two(terms, counter));
    Term *turn = term_mod(terms, counter, term_constant(terms, variable->period));
    Term *value = variable->cycle[0];
    for (int i = 1; i < variable->period; i++)
        value = term_choice(terms, term_eq(terms, turn, term_constant(terms, i)),
                            variable->cycle[i], value);
    return value;
}

// Maps each placeholder to its value at the head of iteration `counter`.
static Substitution *values_at(const LoopStudy *study, Term *counter) {
    Terms *terms = study->walk->terms;
    g_autoptr(Substitution) first = substitution_new(terms);
    g_autoptr(Substitution) previous = substitution_new(terms);
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = variable_at(study, i);
        // Two threads' guesses agree only if their steps do in every iteration, not just the first.
        substitution_bind(first, variable->placeholder,
                          variable->form == FORM_LINEAR
                              ? own_value_at(study, variable, study->some_iteration)
                              : first_value(study, variable));
        if (has_own_form(variable))
            substitution_bind(previous, variable->placeholder,
                              own_value_at(study, variable, term_plus(terms, counter, -1)));
    }
    Substitution *values = substitution_new(terms);
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = variable_at(study, i);
        Term *value = first_value(study, variable);
        if (has_own_form(variable))
            value = own_value_at(study, variable, counter);
        else if (variable->form == FORM_DERIVED)
            value = term_choice(terms, term_le(terms, counter, terms->zero), value,
                                substitute(previous, variable->next));
        else if (counter != terms->zero)
            value = term_apply(terms, variable->guess,
                               (Term *[]){counter, value, substitute(first, variable->next)}, 3);
        substitution_bind(values, variable->placeholder, value);
    }
    return values;
}

void induction_install(LoopStudy *study, Term *counter) {
    Walk *walk = study->walk;
    g_autoptr(Substitution) values = values_at(study, counter);
    walk->state = study->entry;
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = variable_at(study, i);
        install(walk, variable,
                term_add(walk->terms, variable->base, substitute(values, variable->placeholder)));
    }
}

// The first iteration in which `unit * 2^counter <= limit` fails; NULL if `value <= 0` is no such
// test.
static Term *first_power_beyond(Terms *terms, Term *value, Term *counter) {
    Term *power = term_power_of_two(terms, counter);
    int64_t unit = term_factor_of(value, power);
    Term *limit = term_sub(terms, term_scale(terms, power, unit), value);
    if (unit <= 0 || (limit->traits & TRAITS_VARYING))
        return NULL;
    return term_bit_length(terms, term_div(terms, limit, term_constant(terms, unit)));
}

// The first iteration in which a condition fails, if it fails in all later ones too; else NULL.
static Term *first_failure(Terms *terms, Term *condition, Term *counter, bool *is_rising) {
    Term *never = term_constant(terms, INT32_MAX);
    if (!term_contains(terms, condition, counter))
        return term_choice(terms, condition, never, terms->zero);
    if (condition->kind != TERM_AT_MOST_ZERO && condition->kind != TERM_NONZERO)
        return NULL;
    Term *value = condition->args[0], *start = term_replace(terms, value, counter, terms->zero);
    Term *slope = term_sub(terms, term_replace(terms, value, counter, terms->one), start);
    if (term_add(terms, start, term_mul(terms, counter, slope)) != value)
        return condition->kind == TERM_AT_MOST_ZERO ? first_power_beyond(terms, value, counter)
                                                    : NULL;
    *is_rising = condition->kind == TERM_AT_MOST_ZERO && slope->high > 0;
    Term *distance = term_scale(terms, start, -1);
    if (condition->kind == TERM_NONZERO && !term_is_constant(slope))
        return NULL;
    if (condition->kind == TERM_NONZERO) {
        // for (j = threadIdx.x; j != n; j += 32) may step over its end, or start beyond it.
        Term *steps = term_div(terms, distance, slope);
        Term *arrives = term_eq(
            terms, term_mod(terms, distance, term_constant(terms, ABS(slope->value))), terms->zero);
        if (!(steps->traits & TRAITS_UNCERTAIN))
            arrives = term_and(terms, arrives, term_le(terms, terms->zero, steps));
        return term_choice(terms, arrives, term_max(terms, terms->zero, steps), never);
    }
    if (!*is_rising)
        return term_choice(terms, term_le(terms, start, terms->zero), never, terms->zero);
    return term_max(terms, terms->zero, term_plus(terms, term_div(terms, distance, slope), 1));
}

// The first iteration at whose head the variable has left the range of its type; NULL for none. A
// size that is not known is presumed to leave room above it.
static Term *first_wrap(const LoopStudy *study, const Induction *variable) {
    Terms *terms = study->walk->terms;
    const IrType *type = variable->type;
    if (variable->form != FORM_LINEAR || type->kind != TYPE_INT || type->size < 4 ||
        !term_is_constant(variable->step) || !variable->step->value ||
        !term_contains(terms, study->goes_on, variable->placeholder))
        return NULL;
    int64_t step = variable->step->value;
    if (step < 0 && !type->is_signed)
        return term_plus(terms, term_div(terms, variable->initial, term_constant(terms, -step)), 1);
    if (step < 0 || type->size > 4 || (variable->initial->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN)))
        return NULL;
    Term *room = term_sub(terms, term_constant(terms, type->is_signed ? INT32_MAX : UINT32_MAX),
                          variable->initial);
    return term_plus(terms, term_div(terms, room, variable->step), 1);
}

// while (left > 0) left -= 32; // with an unsigned `left` of 1000
static void account_for_wraps(LoopStudy *study, TripCount *iterations) {
    Walk *walk = study->walk;
    Terms *terms = walk->terms;
    for (guint i = 0; i < study->variables->len && iterations->is_exact; i++) {
        const Induction *variable = variable_at(study, i);
        Term *wrap = first_wrap(study, variable);
        if (!wrap || wrap->low > iterations->count->high ||
            (variable->step->value > 0 &&
             ((iterations->count->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN)) ||
              (walk->run && walk->run->picked && !walk->run->is_at_limits))))
            continue;
        Term *wrapped = term_constant(terms, variable->step->value > 0
                                                 ? (variable->type->is_signed ? INT32_MIN : 0)
                                             : variable->type->size > 4 ? TERM_UNBOUNDED / 2
                                                                        : UINT32_MAX);
        g_autoptr(Substitution) values = values_at(study, wrap);
        Term *goes_on =
            substitute(values, term_replace(terms, study->goes_on, variable->placeholder, wrapped));
        Term *gets_there = term_le(terms, wrap, iterations->count);
        bool is_certain = !((wrap->traits | goes_on->traits) & TRAITS_UNCERTAIN);
        if (iterations->count->low >= INT32_MAX && !is_certain) { // it ends by the wrap, if at all
            iterations->count = wrap;
        } else if (SOLVE(walk->analysis->solver, NULL, gets_there, goes_on,
                         term_conjuncts_without(terms, study->entry.path, TRAIT_DATA)) ==
                   ANSWER_NO) {
            iterations->count = term_min(terms, iterations->count, wrap);
        } else {
            iterations->count = term_min(terms, term_plus(terms, iterations->count, is_certain),
                                         term_plus(terms, wrap, is_certain));
            iterations->is_exact = false;
            iterations->may_wrap = true;
        }
    }
}

TripCount induction_trip_count(LoopStudy *study, Term *counter) {
    Terms *terms = study->walk->terms;
    Term *any = term_variable(terms, TRAIT_COUNTER | TRAIT_OPEN, 0, INT32_MAX, NULL);
    g_autoptr(Substitution) values = values_at(study, any);
    Term *goes_on = substitute(values, study->goes_on), *test = substitute(values, study->test);
    TripCount iterations = {.is_exact = true, .reached = terms->one};
    for (int i = 0; i < term_conjunct_count(goes_on); i++) {
        Term *condition = term_conjunct(goes_on, i);
        bool is_rising = true;
        // What an iteration loads or is given may differ from one iteration to the next.
        bool is_steady =
            depends_only_on(study, term_replace(terms, condition, any, terms->zero), NULL) &&
            !(condition->traits & TRAIT_TICKET);
        Term *failure = is_steady ? first_failure(terms, condition, any, &is_rising) : NULL;
        Term *reached;
        if (failure) {
            iterations.count =
                iterations.count ? term_min(terms, iterations.count, failure) : failure;
            reached = is_rising && term_has_conjunct(test, condition)
                          ? terms->one
                          : term_le(terms, counter, failure);
        } else {
            iterations.is_exact = false;
            iterations.is_irregular = true;
            reached = term_or(terms, term_le(terms, counter, terms->zero),
                              term_replace(terms, condition, any, term_plus(terms, counter, -1)));
        }
        iterations.reached = term_and(terms, iterations.reached, reached);
    }
    iterations.is_exact &= iterations.count != NULL;
    account_for_wraps(study, &iterations);
    return iterations;
}

int induction_simulate(LoopStudy *study, int limit) {
    Terms *terms = study->walk->terms;
    guint count = study->variables->len;
    g_autofree Term **values = g_new0(Term *, count + 1);
    for (guint i = 0; i < count; i++)
        values[i] = first_value(study, variable_at(study, i));
    for (int iterations = 0; iterations <= limit; iterations++) {
        g_autoptr(Substitution) step = substitution_new(terms);
        for (guint i = 0; i < count; i++)
            if (values[i])
                substitution_bind(step, variable_at(study, i)->placeholder, values[i]);
        Term *goes_on = substitute(step, study->goes_on);
        if (term_is_false(goes_on))
            return iterations;
        if (!term_is_constant(goes_on) &&
            term_is_true(term_conjuncts_without(terms, goes_on, TRAITS_UNCERTAIN)) &&
            iterations >= 2 && term_conjunct_count(goes_on) == term_conjunct_count(study->goes_on))
            return -1;
        for (guint i = 0; i < count; i++) {
            const Induction *variable = variable_at(study, i);
            bool matters = values[i] && variable->type && !(variable->next->traits & DATA_TRAITS);
            values[i] = matters ? substitute(step, variable->next) : NULL;
            if (matters && variable->type->kind == TYPE_INT)
                values[i] = term_wrap(terms, values[i], (int)variable->type->size * 8,
                                      variable->type->is_signed);
        }
    }
    return -1;
}
