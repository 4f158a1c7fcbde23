#include "lint/front/cache/library_core.h"

// The largest first.
static const struct {
    const char *pattern, *core;
} cores[] = {
    {"^torch/(extension|torch|all|python)\\.h", "torch/all.h"},
    {"^(torch/(types|script)\\.h|ATen/|THC/)", "ATen/ATen.h"},
    {"^thrust/(?!(pair|tuple|complex|version|functional|swap|limits)\\.h|iterator/|detail/)",
     "thrust/device_vector.h"},
    {"^cub/(cub\\.cuh|device/)", "cub/cub.cuh"},
    {"^cub/(block|warp)/", "cub/util_type.cuh"},
    {"^cooperative_groups", "cooperative_groups.h"},
};

const ScanEvent *library_core_choose(const Search *search, const Scan *scan, const char **core) {
    for (size_t i = 0; i < G_N_ELEMENTS(cores); i++) {
        g_autoptr(GRegex) regex = g_regex_new(cores[i].pattern, G_REGEX_RAW, 0, NULL);
        for (guint e = 0; e < scan->events->len; e++) {
            const ScanEvent *event = scan->events->pdata[e];
            if (!event->header || !g_regex_match(regex, event->header, 0, NULL) ||
                search_find(search, search->main_file, cores[i].core, false).kind != HEADER_SYSTEM)
                continue;
            *core = cores[i].core;
            return event;
        }
    }
    return NULL;
}

const char *const usual_headers[] = {
    "algorithm", "cmath",     "cstddef",    "cstdint",  "cstdio",   "cstdlib",  "cstring",
    "ctime",     "exception", "fstream",    "iomanip",  "iostream", "iterator", "math.h",
    "sstream",   "stddef.h",  "stdexcept",  "stdint.h", "stdio.h",  "stdlib.h", "string",
    "string.h",  "strings.h", "sys/time.h", "time.h",   "vector",   NULL};

const char *const common_headers[] = {"array",
                                      "atomic",
                                      "bitset",
                                      "cctype",
                                      "cerrno",
                                      "cfloat",
                                      "chrono",
                                      "cinttypes",
                                      "climits",
                                      "condition_variable",
                                      "cstdarg",
                                      "deque",
                                      "errno.h",
                                      "float.h",
                                      "functional",
                                      "initializer_list",
                                      "inttypes.h",
                                      "limits",
                                      "list",
                                      "map",
                                      "memory",
                                      "mutex",
                                      "numeric",
                                      "optional",
                                      "queue",
                                      "random",
                                      "set",
                                      "stack",
                                      "stdbool.h",
                                      "string_view",
                                      "thread",
                                      "tuple",
                                      "type_traits",
                                      "typeindex",
                                      "typeinfo",
                                      "unordered_map",
                                      "unordered_set",
                                      "utility",
                                      NULL};

// The last #include of a header of the bundle, if the file takes at least `least` of the `telling`.
static const ScanEvent *choose_bundle(const Search *search, const Scan *scan,
                                      const char *const *bundle, const char *const *telling,
                                      int least) {
    const ScanEvent *last = NULL;
    int count = 0;
    for (guint i = 0; i < scan->events->len; i++) {
        const ScanEvent *event = scan->events->pdata[i];
        if (!event->header || !g_strv_contains(bundle, event->header))
            continue;
        last = event;
        count += g_strv_contains(telling, event->header);
    }
    for (const char *const *header = bundle; count >= least && *header; header++)
        if (search_library_has(search, *header))
            return NULL;
    return count >= least ? last : NULL;
}

const ScanEvent *usual_headers_choose(const Search *search, const Scan *scan) {
    // Each of these brings in most of the others anyway.
    static const char *const large[] = {"fstream",   "iostream", "sstream",
                                        "stdexcept", "string",   NULL};
    return choose_bundle(search, scan, usual_headers, large, 1);
}

const ScanEvent *common_headers_choose(const Search *search, const Scan *scan) {
    static const char *const large[] = {"functional",    "map", "memory", "mutex",
                                        "random",        "set", "thread", "unordered_map",
                                        "unordered_set", NULL};
    return choose_bundle(search, scan, common_headers, large, 4);
}
