// The list of rules. The build generates it from the pages: rules/NAME.md stands for the record
// `rule_NAME` (with underscores) in rules/NAME.c.
#pragma once

#include <stdbool.h>

typedef struct RuleContext RuleContext;

typedef struct {
    const char *name;
    const char *summary; // one line
    bool is_off_by_default;
    // Each hook may be NULL.
    void (*check_unit)(RuleContext *context);   // once for a file
    void (*check_host)(RuleContext *context);   // for each walk of host code
    void (*check_kernel)(RuleContext *context); // for each walk of a kernel
} Rule;

typedef struct {
    const Rule *rule;
    const char *page; // Markdown
} RuleEntry;

// In the order of their names.
extern const RuleEntry rule_registry[];
extern const int rule_count;
