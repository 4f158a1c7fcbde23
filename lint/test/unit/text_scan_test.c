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

static bool has(const char *text, NameUse use, const char *name) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GArray) codes = scan_name_codes(bytes);
    guint32 code = scan_name_code(use, name);
    return g_array_binary_search(codes, &code, scan_compare_codes, NULL);
}

static void test_names(void) {
    g_assert_true(has("launch(p);", NAME_MENTIONED, "launch"));
    g_assert_false(has("relaunch(p); // launch", NAME_MENTIONED, "launch"));
    g_assert_true(has("void *Pool::grab(int n) const noexcept {", NAME_FUNCTION, "grab"));
    g_assert_false(has("p = grab(4);", NAME_FUNCTION, "grab"));
    g_assert_true(has("namespace a { float *table; }", NAME_VARIABLE, "table"));
    g_assert_false(has("extern float *table; void f() { table = 0; }", NAME_VARIABLE, "table"));
    g_assert_true(has("# include \"..\\inc/Sizes.h\"", NAME_INCLUDED, "sizes.h"));
    g_assert_false(has("#include", NAME_INCLUDED, ""));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scan/mentions-cuda", test_mentions_cuda);
    g_test_add_func("/scan/defines-main", test_defines_main);
    g_test_add_func("/scan/names", test_names);
    return g_test_run();
}
