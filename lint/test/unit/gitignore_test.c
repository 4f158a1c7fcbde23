#include "lint/engine/inputs/gitignore.h"

static void test_patterns(void) {
    static const struct {
        const char *patterns, *path;
        bool is_folder, is_ignored;
    } cases[] = {
        {"*.cu", "/r/a/b.cu", false, true},      {"*.cu", "/rest/b.cu", false, false},
        {"/b.cu", "/r/a/b.cu", false, false},    {"a/*.cu", "/r/a/b.cu", false, true},
        {"a/*.cu", "/r/a/c/b.cu", false, false}, {"a/*.cu", "/r/c/a/b.cu", false, false},
        {"out/", "/r/a/out", true, true},        {"out/", "/r/a/out", false, false},
        {"a/**", "/r/a", true, false},           {"a/**", "/r/a/b/c", false, true},
        {"a/**/b", "/r/a/b", false, true},       {"**/a/b", "/r/a/a/b", false, true},
        {"*\n!b", "/r/b", false, false},         {"!b\n*", "/r/b", false, true},
        {"#b", "/r/#b", false, false},           {"\\#b", "/r/#b", false, true},
        {"b  \r\n", "/r/b", false, true},        {"b\\ ", "/r/b ", false, true},
        {"/\n!\n[\n\\", "/r/b", true, false},    {"*", "/r/.b", false, true},
    };
    Arena *arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Ignores *ignores = gitignore_parse(arena, NULL, "/r", cases[i].patterns);
        if (gitignore_matches(ignores, cases[i].path, cases[i].is_folder) != cases[i].is_ignored)
            g_test_fail_printf("'%s' on %s", cases[i].patterns, cases[i].path);
    }
    arena_free(arena);
}

static void test_inner_file_wins(void) {
    Arena *arena = arena_new();
    const Ignores *outer = gitignore_parse(arena, NULL, "/r", "*.cu");
    const Ignores *inner = gitignore_parse(arena, outer, "/r/a", "!/b.cu");
    g_assert_false(gitignore_matches(inner, "/r/a/b.cu", false));
    g_assert_true(gitignore_matches(inner, "/r/a/c/b.cu", false));
    arena_free(arena);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gitignore/patterns", test_patterns);
    g_test_add_func("/gitignore/inner-file-wins", test_inner_file_wins);
    return g_test_run();
}
