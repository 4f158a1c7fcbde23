#include "lint/engine/inputs/text_scan.h"

#include <string.h>

static bool holds(bool (*test)(GBytes *), const char *text) {
    // Without the final zero, so that a read past the end shows under AddressSanitizer.
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return test(bytes);
}

static void test_mentions_cuda(void) {
    g_assert_true(holds(scan_mentions_cuda, "p = cudaMalloc"));
    g_assert_true(holds(scan_mentions_cuda, "k<<<"));
    g_assert_true(holds(scan_mentions_cuda, "int n = 1'000;\n__global__"));
    const char *plain[] = {"",    "// cudaFree", "/* cudaFree", "\"a\\\"cudaFree\"",
                           "'\\", "/",           "a << b",      "barracudaFish",
                           "cuda"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        g_assert_false(holds(scan_mentions_cuda, plain[i]));
}

static void test_defines_main(void) {
    g_assert_true(holds(scan_defines_main, "int\nmain (int c, char *(v[])) /* go */\r\n{"));
    g_assert_false(holds(scan_defines_main, "int main(void);"));
    g_assert_false(holds(scan_defines_main, "if (main(1)) {"));
    g_assert_false(holds(scan_defines_main, "int domain() {} int main("));
}

static bool shares_name(GBytes *text) {
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(used, "launch");
    g_hash_table_add(defined, "grab");
    return scan_shares_name(text, used, defined);
}

static void test_shares_name(void) {
    g_assert_true(holds(shares_name, "launch(p);"));
    g_assert_true(holds(shares_name, "void *Pool::grab(int n) const noexcept {"));
    g_assert_false(holds(shares_name, "p = grab(4); relaunch(p);"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scan/mentions-cuda", test_mentions_cuda);
    g_test_add_func("/scan/defines-main", test_defines_main);
    g_test_add_func("/scan/shares-name", test_shares_name);
    return g_test_run();
}
