// A file's code without what a formatter may change: blanks, line ends and comments.
#pragma once

#include "lint/engine/config/source_lines.h"

typedef struct BareCode BareCode;

BareCode *bare_code_new(Text text, bool keeps_numbers);
void bare_code_free(BareCode *code);

// Offsets are those of the text. The statement is valid UTF-8, and the caller frees it.
char *bare_code_statement(const BareCode *code, size_t offset);
// Whether `piece` stands in the code, and the offset lies in it.
bool bare_code_has_at(const BareCode *code, const char *piece, size_t offset);
bool bare_code_has(const BareCode *code, const char *piece);
