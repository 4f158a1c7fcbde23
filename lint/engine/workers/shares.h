// How the check of one file is spread over several workers. The first takes translation units and
// kernels until it is full, and its reply lists the shares that are left.
#pragma once

#include "lint/analysis/memory/analysis_options.h"

// A translation unit's number, a rank among its shares, and its kernels: none for the whole unit.
#define SHARE_TYPE "(uuaay)"
#define SHARE_FORMAT "(uu^a&ay)"

// Each adds to a list of SHARE_TYPE.
void shares_add_unit(GVariantBuilder *list, guint variant);
// `code_bytes` is the size of the lowered code, which each share decodes again.
void shares_add_deferred(GVariantBuilder *list, guint variant, const Share *first,
                         gsize code_bytes);

// One reply of the same form from those of all the shares, which may come in any order. The caller
// frees it.
GVariant *shares_join(GPtrArray *replies);
