#include "lint/base/verdict.h"

#include <stddef.h>

static const VerdictGround grounds[VERDICT_COUNT] = {
#define PRESUMPTION(constant, name, sentence, remedy)                                              \
    [PRESUMED_##constant] = {name, sentence, remedy},
#include "lint/base/presumptions.inc"
#undef PRESUMPTION
    [UNKNOWN_NOT_MODELLED] = {"not-modelled",
                              "it rests on a call, an instruction or an address that has no model",
                              "check it by other means, such as compute-sanitizer"},
    [UNKNOWN_SCHEDULE] = {"schedule",
                          "its order rests on a schedule, which could not be run as far as this",
                          "lint the launch too, and keep waits and arrivals out of tests of data"},
    [UNKNOWN_ARITHMETIC] =
        {"arithmetic", "its index or its bounds check is computed in a way that is not followed",
         "compute both in integers, from the thread's indices and the loop counters"},
    [UNKNOWN_SOLVER] = {"solver", "the solver did not settle the question within its steps",
                        "simplify the index, or test it against the size just before the access"},
    [UNKNOWN_BUDGET] = {"budget", "the kernel's budget ran out first", "split the kernel"},
    [UNKNOWN_AFTER_FAULT] = {"after-fault", "the search stopped at a fault in the same memory",
                             "fix that fault"},
};

VerdictKind verdict_kind(Verdict verdict) {
    return verdict == PROVED                ? VERDICT_PROVED
           : verdict == FAULTY              ? VERDICT_FAULTY
           : verdict < UNKNOWN_NOT_MODELLED ? VERDICT_PRESUMED
                                            : VERDICT_UNKNOWN;
}

const char *verdict_kind_name(VerdictKind kind) {
    static const char *const names[] = {"proved", "presumed", "unknown", "faulty"};
    return names[kind];
}

const VerdictGround *verdict_ground(Verdict verdict) {
    return grounds[verdict].name ? &grounds[verdict] : NULL;
}
