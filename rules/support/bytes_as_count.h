// A number of bytes that is passed to a helper which takes it for a number of elements.
#pragma once

#include "rules/rule.h"

//   upload(device, host, n * sizeof(float)); where upload copies count * sizeof(T) bytes.
void report_bytes_as_counts(RuleContext *context);
