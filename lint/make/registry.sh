#!/bin/sh
# Prints the C source of rules/registry.h's list for the rules named as arguments.
set -eu
echo '#include "rules/registry.h"'
entries=
for name; do
    symbol=$(echo "$name" | tr - _)
    echo "extern const Rule rule_$symbol;"
    echo "static const unsigned char page_$symbol[] = {"
    od -An -v -tu1 "rules/$name.md" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    entries="$entries {&rule_$symbol, (const char *)page_$symbol},"
done
echo "const RuleEntry rule_registry[] = {$entries {0}};"
echo "const int rule_count = $#;"
