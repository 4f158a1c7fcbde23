// The engine reports this rule, since only it knows what a whole run's comments have silenced.
#include "rules/registry.h"

const Rule rule_unused_suppression = {
    .name = "unused-suppression",
    .summary = "A suppression comment that silences nothing",
};
