// Library calls that are PTX instructions under another name.
#pragma once

// The instructions that the call stands for; NULL if it has none. %0 is its result, and from %1 on
// come its arguments other than tags. An operand in parentheses is left out if the call lacks it,
// and $ stands for the qualifiers that its tags or its scope give.
const char *ptx_of_call(const char *name);
