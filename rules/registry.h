// The list of rules. The build generates it from the pages: rules/NAME.md stands for the record
// `rule_NAME` (with underscores) in rules/NAME.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct RuleContext RuleContext;
typedef void (*RuleHook)(RuleContext *context);

typedef struct {
    const char *name;
    const char *summary; // one line
    bool is_off_by_default;
    const char *group; // a name that turns several rules on or off together; may be NULL
    // Rules that name a cause of which this one would report the effect. Ends in NULL; may be NULL.
    const char *const *yields_to;
    // Rules to which it yields only where both name the same access. Likewise.
    const char *const *overlaps;
    bool tries_largest_sizes; // its kernel hook also runs at the limits that the program checks
    bool tries_ragged_sizes;  // and at sizes that leave the last warp partly filled
    // Each hook may be NULL.
    RuleHook check_unit;   // once for a file
    RuleHook check_host;   // for each walk of host code
    RuleHook check_kernel; // for each walk of a kernel
    RuleHook check_probe;  // for each at odd sizes that the host merely fails to refuse
} Rule;

#define RULE_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const Rule *rule;
    const char *page; // Markdown
} RuleEntry;

// In the order of their names.
extern const RuleEntry rule_registry[];
extern const int rule_count;

#define GROUP_HARDENING "hardening"

// The rule's place in the registry, or -1.
int rule_index(const char *name);
// Whether users may write this name for some rules: a rule's own, or a group's.
bool rule_name_is_known(const char *name);
