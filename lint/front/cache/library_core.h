// Most headers of a large library begin by including the same core, which costs seconds and up to
// 100 MB. As a layer of its own, below all that differs between files, it is built and stored once.
#pragma once

#include "lint/front/scan/scan.h"

// The first #include that needs the largest such core, whose header `*core` is set to; or NULL.
const ScanEvent *library_core_choose(const Search *search, const Scan *scan, const char **core);

// Standard headers that most C++ files take some of, and so can share one layer of.
extern const char *const usual_headers[];
// The last #include of one of them; NULL if the file takes too few to be given them all.
const ScanEvent *usual_headers_choose(const Search *search, const Scan *scan);

// Likewise for the containers and utilities that the files of a large C++ project take, each a
// slightly different set.
extern const char *const common_headers[];
const ScanEvent *common_headers_choose(const Search *search, const Scan *scan);
