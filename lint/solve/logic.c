// Builders of conditions and choices. Negation is pushed down to the comparisons.
#include "lint/solve/term.h"

static Term *comparison(Terms *terms, TermKind kind, Term *a) {
    return term_intern(terms, (Term){.kind = kind, .args = &a, .count = 1});
}

static Term *divide_parts(Terms *terms, Term *a, int64_t divisor, int64_t offset) {
    if (divisor == 1)
        return a;
    int64_t *factors = g_newa(int64_t, term_part_count(a));
    for (int i = 0; i < term_part_count(a); i++)
        factors[i] = integer_floor_div(term_factor(a, i), divisor);
    return term_sum(terms, offset, a->kind == TERM_SUM ? a->args : &a, factors, term_part_count(a));
}

// Compares each case of a lone flag, or of a choice with a constant arm. NULL for other terms.
static Term *compare_cases(Terms *terms, Term *a, Term *(*compare)(Terms *, Term *, Term *)) {
    if (term_part_count(a) != 1)
        return NULL;
    Term *part = term_part(a, 0), *condition = part, *yes = terms->one, *no = terms->zero;
    if (part->kind == TERM_CHOICE) {
        condition = part->args[0];
        yes = part->args[1];
        no = part->args[2];
        if (!term_is_constant(yes) && !term_is_constant(no))
            return NULL;
    } else if (!term_is_truth(part)) {
        return NULL;
    }
    Term *offset = term_constant(terms, term_offset(a));
    yes = compare(terms, term_add_scaled(terms, offset, yes, term_factor(a, 0)), terms->zero);
    no = compare(terms, term_add_scaled(terms, offset, no, term_factor(a, 0)), terms->zero);
    return term_choice(terms, condition, yes, no);
}

Term *term_le(Terms *terms, Term *a, Term *b) {
    if (term_is_constant(a) && term_is_constant(b))
        return term_constant(terms, a->value <= b->value);
    Term *difference = term_sub(terms, a, b);
    if (difference->high <= 0 || difference->low > 0)
        return term_constant(terms, difference->high <= 0);
    Term *cases = compare_cases(terms, difference, term_le);
    if (cases)
        return cases;
    int64_t common = term_common_factor(difference), offset = term_offset(difference);
    int64_t rounded_up = integer_floor_div(offset, common) + (offset % common != 0);
    return comparison(terms, TERM_AT_MOST_ZERO,
                      divide_parts(terms, difference, common, rounded_up));
}

Term *term_lt(Terms *terms, Term *a, Term *b) {
    return term_not(terms, term_le(terms, b, a));
}

// Two allocations that are known to exist never share an address.
static bool spans_two_allocations(Term *difference) {
    if (term_part_count(difference) != 2)
        return false;
    for (int i = 0; i < 2; i++) {
        const Term *part = term_part(difference, i);
        if (part->kind != TERM_SYMBOL || part->traits != TRAIT_ADDRESS)
            return false;
    }
    return true;
}

Term *term_eq(Terms *terms, Term *a, Term *b) {
    Term *difference = term_sub(terms, a, b);
    if (difference->high < 0 || difference->low > 0 || spans_two_allocations(difference))
        return terms->zero;
    if (term_is_constant(difference))
        return terms->one;
    Term *cases = compare_cases(terms, difference, term_eq);
    if (cases)
        return cases;
    int64_t common = term_common_factor(difference), offset = term_offset(difference);
    if (offset % common != 0)
        return terms->zero;
    if (term_factor(difference, 0) < 0)
        common = -common;
    return comparison(terms, TERM_ZERO,
                      divide_parts(terms, difference, common, integer_floor_div(offset, common)));
}

Term *term_ne(Terms *terms, Term *a, Term *b) {
    return term_not(terms, term_eq(terms, a, b));
}

Term *term_truth(Terms *terms, Term *a) {
    return term_is_truth(a) ? a : term_ne(terms, a, terms->zero);
}

Term *term_not(Terms *terms, Term *a) {
    if (term_is_constant(a))
        return term_constant(terms, !a->value);
    if (!term_is_truth(a))
        return term_eq(terms, a, terms->zero);
    if (a->negation)
        return a->negation;
    Term *negation;
    if (a->kind == TERM_AT_MOST_ZERO) {
        negation = comparison(terms, a->kind, term_sub(terms, terms->one, a->args[0]));
    } else if (a->kind == TERM_ZERO || a->kind == TERM_NONZERO) {
        negation = comparison(terms, a->kind == TERM_ZERO ? TERM_NONZERO : TERM_ZERO, a->args[0]);
    } else {
        Term **opposites = g_newa(Term *, a->count);
        for (int i = 0; i < a->count; i++)
            opposites[i] = term_not(terms, a->args[i]);
        negation = term_join(terms, a->kind == TERM_OR ? TERM_AND : TERM_OR, opposites, a->count);
    }
    a->negation = negation;
    if (term_is_truth(negation) && !negation->negation)
        negation->negation = a;
    return negation;
}

static bool has_member(TermKind kind, const Term *group, const Term *member) {
    if (group->kind != kind)
        return group == member;
    // The members are in the order of their ids.
    int low = 0, high = group->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (group->args[middle]->id < member->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < group->count && group->args[low] == member;
}

bool term_has_conjunct(Term *condition, const Term *conjunct) {
    return has_member(TERM_AND, condition, conjunct);
}

// Whether every member of `part` is one of `group`.
static bool has_members(TermKind kind, const Term *group, const Term *part) {
    if (part->kind != kind)
        return has_member(kind, group, part);
    for (int i = 0; i < part->count; i++)
        if (!has_member(kind, group, part->args[i]))
            return false;
    return true;
}

// Adds a condition to `group`, whose members stay in order. False if it meets its opposite there.
static bool add_members(Term *group, Term *condition) {
    int count = condition->kind == group->kind ? condition->count : 1;
    Term **added = condition->kind == group->kind ? condition->args : &condition;
    if (count > 1 && condition->negation && has_member(group->kind, group, condition->negation))
        return false;
    for (int i = 0; i < count && group->count; i++)
        if (added[i]->negation && has_members(group->kind, group, added[i]->negation))
            return false;
    for (int i = 0, at = 0; i < count; i++) {
        while (at < group->count && group->args[at]->id < added[i]->id)
            at++;
        if (at < group->count && group->args[at] == added[i])
            continue;
        for (int j = group->count++; j > at; j--)
            group->args[j] = group->args[j - 1];
        group->args[at] = added[i];
    }
    return true;
}

Term *term_join(Terms *terms, TermKind kind, Term *const *args, int count) {
    Term *decisive = kind == TERM_AND ? terms->zero : terms->one;
    Term **conditions = g_newa(Term *, count + 1);
    int kept = 0, room = 0;
    for (int i = 0; i < count; i++) {
        Term *condition = conditions[kept] = term_truth(terms, args[i]);
        if (condition == decisive)
            return decisive;
        kept += !term_is_constant(condition);
        room += condition->kind == kind ? condition->count : 1;
    }
    if (kept < 2)
        return kept ? conditions[0] : term_not(terms, decisive);
    Term group = {.kind = kind, .args = g_newa(Term *, room)};
    for (int i = 0; i < kept; i++)
        if (!add_members(&group, conditions[i]))
            return decisive;
    return group.count == 1 ? group.args[0] : term_intern(terms, group);
}

Term *term_and(Terms *terms, Term *a, Term *b) {
    return term_join(terms, TERM_AND, (Term *[]){a, b}, 2);
}

Term *term_or(Terms *terms, Term *a, Term *b) {
    return term_join(terms, TERM_OR, (Term *[]){a, b}, 2);
}

static Term *arm_under(Term *arm, Term *condition, bool holds) {
    if (arm->kind != TERM_CHOICE)
        return arm;
    if (arm->args[0] == condition)
        return arm->args[holds ? 1 : 2];
    return arm->args[0] == condition->negation ? arm->args[holds ? 2 : 1] : arm;
}

// What two sums have in common, so that a choice need only cover the rest.
static Term *common_parts(Terms *terms, Term *a, Term *b) {
    Term *common = terms->zero;
    for (int i = 0; i < term_part_count(a); i++)
        if (term_factor_of(b, term_part(a, i)) == term_factor(a, i))
            common = term_add_scaled(terms, common, term_part(a, i), term_factor(a, i));
    return common;
}

Term *term_choice(Terms *terms, Term *condition, Term *yes, Term *no) {
    condition = term_truth(terms, condition);
    if (term_is_constant(condition))
        return condition->value ? yes : no;
    yes = arm_under(yes, condition, true);
    no = arm_under(no, condition, false);
    if (yes == no)
        return yes;
    bool is_yes_flag = term_is_truth(yes) || yes == terms->zero || yes == terms->one;
    bool is_no_flag = term_is_truth(no) || no == terms->zero || no == terms->one;
    if (is_yes_flag && is_no_flag) {
        Term *otherwise =
            no == terms->one || yes != terms->one ? term_not(terms, condition) : terms->one;
        return term_or(terms, no == terms->one ? yes : term_and(terms, condition, yes),
                       term_and(terms, otherwise, no));
    }
    if (condition->kind == TERM_AT_MOST_ZERO &&
        !((yes->traits | no->traits) & (TRAIT_REAL | TRAIT_ADDRESS)) && yes->kind != TERM_REAL &&
        no->kind != TERM_REAL &&
        (condition == term_lt(terms, yes, no) || condition == term_le(terms, yes, no)))
        return term_min(terms, yes, no);
    Term *common = common_parts(terms, yes, no);
    if (common != terms->zero)
        return term_add(terms, common,
                        term_choice(terms, condition, term_sub(terms, yes, common),
                                    term_sub(terms, no, common)));
    Term *args[] = {condition, yes, no};
    return term_intern(terms, (Term){.kind = TERM_CHOICE, .args = args, .count = 3});
}
