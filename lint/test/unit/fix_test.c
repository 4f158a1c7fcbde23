#include "lint/engine/results/fix.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *folder;
    const char *file;
    Sources *sources;
    Findings *findings;
} Fixture;

static void set_up(Fixture *fixture, const void *text) {
    char *folder = g_dir_make_tmp("cudalint-test-XXXXXX", NULL);
    g_assert_cmpint(chdir(folder), ==, 0);
    g_file_set_contents("a.cu", text, -1, NULL);
    g_autofree char *path = g_canonicalize_filename("a.cu", NULL);
    *fixture = (Fixture){folder, g_intern_string(path), sources_new(), findings_new()};
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *text) {
    g_remove("a.cu");
    g_remove("real.cu");
    // This fails if a fix has left a temporary file.
    g_assert_cmpint(g_rmdir(fixture->folder), ==, 0);
    g_free(fixture->folder);
    sources_free(fixture->sources);
    findings_free(fixture->findings);
}

static Finding *add_finding(Fixture *fixture) {
    return findings_add(fixture->findings, "rule", (Span){fixture->file, 1, 1, 1, 1}, "");
}

static void add_edit(Fixture *fixture, Finding *finding, int line, int column, const char *expected,
                     const char *replacement) {
    Span span = {fixture->file, line, column, line, column + (int)strlen(expected)};
    finding_add_edit(fixture->findings, finding, (Edit){span, expected, replacement, NULL});
}

static void assert_text(const char *expected) {
    g_autofree char *text = NULL;
    g_file_get_contents("a.cu", &text, NULL, NULL);
    g_assert_cmpstr(text, ==, expected);
}

static void test_keeps_bytes_mode_and_link(Fixture *fixture, G_GNUC_UNUSED const void *text) {
    g_rename("a.cu", "real.cu");
    g_chmod("real.cu", 0775);
    g_assert_cmpint(symlink("real.cu", "a.cu"), ==, 0);
    add_edit(fixture, add_finding(fixture), 2, 1, "2.0", "2.0f");
    add_edit(fixture, add_finding(fixture), 1, 4, "1.0", "1.0f");
    g_assert_cmpint(fix_apply(fixture->findings, fixture->sources, NULL), ==, 2);
    assert_text(BYTE_ORDER_MARK "1.0f // \xe9\r\n2.0f");
    GStatBuf status;
    g_stat("real.cu", &status);
    g_assert_cmpuint(status.st_mode & 0777, ==, 0775);
    g_assert_true(g_file_test("a.cu", G_FILE_TEST_IS_SYMLINK));
    g_assert_cmpuint(fixture->findings->items->len, ==, 0);
}

static void test_all_edits_or_none(Fixture *fixture, G_GNUC_UNUSED const void *text) {
    add_edit(fixture, add_finding(fixture), 1, 1, "one", "1");
    add_edit(fixture, add_finding(fixture), 1, 1, "one", "1");
    Finding *colliding = add_finding(fixture);
    add_edit(fixture, colliding, 1, 5, "two", "2");
    add_edit(fixture, colliding, 1, 2, "ne", "x");
    Finding *mistaken = add_finding(fixture);
    add_edit(fixture, mistaken, 1, 5, "two", "2");
    add_edit(fixture, mistaken, 1, 9, "other", "3");
    g_assert_cmpint(fix_apply(fixture->findings, fixture->sources, NULL), ==, 2);
    assert_text("1 two three");
    g_assert_cmpuint(fixture->findings->items->len, ==, 2);
}

static void test_changed_file_is_left(Fixture *fixture, G_GNUC_UNUSED const void *text) {
    add_edit(fixture, add_finding(fixture), 1, 1, "one", "1");
    sources_text(fixture->sources, fixture->file);
    g_file_set_contents("a.cu", "one more", -1, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(fix_apply(fixture->findings, fixture->sources, &error), ==, -1);
    g_assert_nonnull(strstr(error->message, "has changed"));
    assert_text("one more");
}

static void test_diff(Fixture *fixture, const void *text) {
    add_edit(fixture, add_finding(fixture), 1, 1, "a", "A\nA");
    add_edit(fixture, add_finding(fixture), 2, 1, "b", "B");
    add_edit(fixture, add_finding(fixture), 4, 1, "d", "D");
    add_edit(fixture, add_finding(fixture), 12, 1, "l", "L");
    g_autoptr(GString) diff = fix_diff(fixture->findings, fixture->sources);
    g_assert_cmpstr(diff->str, ==,
                    "--- a/a.cu\n+++ b/a.cu\n"
                    "@@ -1,7 +1,8 @@\n-a\n-b\n+A\n+A\n+B\n c\n-d\n+D\n e\n f\n g\n"
                    "@@ -9,4 +10,4 @@\n i\n j\n k\n-l\n\\ No newline at end of file\n"
                    "+L\n\\ No newline at end of file\n");
    assert_text(text);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/fix/keeps-bytes-mode-and-link", Fixture, BYTE_ORDER_MARK "1.0 // \xe9\r\n2.0",
               set_up, test_keeps_bytes_mode_and_link, tear_down);
    g_test_add("/fix/all-edits-or-none", Fixture, "one two three", set_up, test_all_edits_or_none,
               tear_down);
    g_test_add("/fix/changed-file-is-left", Fixture, "one", set_up, test_changed_file_is_left,
               tear_down);
    g_test_add("/fix/diff", Fixture, "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl", set_up, test_diff,
               tear_down);
    return g_test_run();
}
