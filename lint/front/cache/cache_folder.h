// The user's cache: where it is, and the one bound on its size.
#pragma once

typedef enum { CACHE_HEADERS, CACHE_RESULTS } CachePart;

// Absolute. It need not exist. The caller frees it.
char *cache_folder(CachePart part);
// Counts as a use of the file.
void cache_touch(const char *path);
// Removes the least recently used files, and with them whatever killed runs left half written.
void cache_evict(void);
