#include "rules/registry.h"

#include <string.h>

int rule_index(const char *name) {
    for (int i = 0; i < rule_count; i++)
        if (strcmp(rule_registry[i].rule->name, name) == 0)
            return i;
    return -1;
}

bool rule_name_is_known(const char *name) {
    return rule_index(name) >= 0 || strcmp(name, GROUP_HARDENING) == 0;
}
