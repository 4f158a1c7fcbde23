// Each source in testdata/ir lowers to the dump beside it. UPDATE_SNAPSHOTS=1 rewrites the dumps.
#include "lint/front/front.h"
#include "lint/front/lower/lower.h"
#include "lint/ir/codec.h"
#include "lint/ir/dump.h"
#include "lint/test/unit/ir_check.h"

#include <glib/gstdio.h>
#include <string.h>

static const char folder[] = "testdata/ir";

static IrUnit *lower_file(const char *path) {
    g_autofree char *file = g_canonicalize_filename(path, NULL);
    SourceTree *sources = source_tree_new(NULL, 0);
    CompileFlags *flags = flags_new();
    GError *error = NULL;
    FrontResult *result = front_parse(sources, file, flags, true, &error);
    g_assert_no_error(error);
    IrUnit *unit = ((TranslationUnit *)g_ptr_array_steal_index(result->translation_units, 0))->unit;
    front_result_free(result);
    flags_free(flags);
    source_tree_free(sources);
    g_autofree char *breaches = ir_check(unit);
    g_assert_cmpstr(breaches, ==, "");
    return unit;
}

static IrUnit *lower_text(const char *text) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("lower-XXXXXX.cu", &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    IrUnit *unit = lower_file(path);
    g_unlink(path);
    return unit;
}

static char *dump(const IrUnit *unit) {
    GString *text = g_string_new(NULL);
    ir_dump_unit(text, unit);
    return g_string_free(text, FALSE);
}

static void check_round_trip(const IrUnit *unit) {
    g_autoptr(GBytes) bytes = ir_encode(unit);
    IrUnit *copy = ir_decode(bytes);
    g_assert_nonnull(copy);
    g_assert_true(copy->file == unit->file);
    g_autofree char *breaches = ir_check(copy), *before = dump(unit), *after = dump(copy);
    g_assert_cmpstr(breaches, ==, "");
    g_assert_cmpstr(after, ==, before);
    g_autoptr(GBytes) again = ir_encode(copy);
    g_assert_true(g_bytes_equal(again, bytes));
    ir_unit_free(copy);
}

static void test_snapshot(const void *path) {
    IrUnit *unit = lower_file(path);
    g_autofree char *snapshot = g_strconcat(path, ".ir", NULL), *actual = dump(unit),
                    *expected = NULL;
    if (g_getenv("UPDATE_SNAPSHOTS"))
        g_file_set_contents(snapshot, actual, -1, NULL);
    g_assert_true(g_file_get_contents(snapshot, &expected, NULL, NULL));
    g_assert_cmpstr(actual, ==, expected);
    check_round_trip(unit);
    ir_unit_free(unit);
}

static void test_codec_keeps_host_pass(void) {
    IrUnit *unit = lower_text("int side() { return 1; }");
    unit->host_pass = lower_text("int side() { return 2; }");
    check_round_trip(unit);
    ir_unit_free(unit);
}

static void test_codec_refuses_cut_bytes(void) {
    IrUnit *unit = lower_text("__global__ void k(float *p) { if (p) p[threadIdx.x] = 0.5; }");
    g_autoptr(GBytes) bytes = ir_encode(unit);
    for (gsize size = 0; size < g_bytes_get_size(bytes); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(bytes, 0, size);
        g_assert_null(ir_decode(cut));
    }
    ir_unit_free(unit);
}

static const IrFunction *function_at(const IrUnit *unit, guint index) {
    g_assert_cmpuint(index, <, unit->functions->len);
    return unit->functions->pdata[index];
}

static void test_identities(void) {
    IrUnit *a = lower_text("extern \"C\" void c() {} void over(int) {} static void own() {}");
    IrUnit *b = lower_text("extern \"C\" void c(); void over(int); static void own() {} "
                           "void over(float) { c(); over(1); }");
    IrUnit *plain = lower_file("testdata/ir/plain.c");
    g_assert_cmpstr(function_at(a, 0)->identity, ==, function_at(b, 2)->identity);
    g_assert_cmpstr(function_at(a, 0)->identity, ==, function_at(plain, 0)->identity);
    g_assert_cmpstr(function_at(a, 1)->identity, ==, function_at(b, 3)->identity);
    g_assert_cmpstr(function_at(a, 1)->identity, !=, function_at(b, 1)->identity);
    g_assert_cmpstr(function_at(a, 2)->identity, !=, function_at(b, 0)->identity);
    ir_unit_free(a);
    ir_unit_free(b);
    ir_unit_free(plain);
}

static void test_spans_in_macros(void) {
    IrUnit *unit = lower_text("#define SET(place) place = 0.5\n"
                              "__global__ void k(double *p) {\n"
                              "  SET(p[1]);\n"
                              "  p[2] = 1.25;\n"
                              "}\n");
    IrStmt *const *statements = function_at(unit, 0)->body->children;
    const IrExpr *place = statements[0]->expr->operands[0],
                 *hidden = statements[0]->expr->operands[1];
    g_assert_cmpint(place->span.line, ==, 3);
    g_assert_cmpint(place->span.column, ==, 7);
    g_assert_cmpint(place->span.end_column, ==, 11);
    g_assert_cmpint(hidden->span.column, ==, 3);
    g_assert_null(hidden->text);
    g_assert_cmpstr(statements[1]->expr->operands[1]->text, ==, "1.25");
    ir_unit_free(unit);
}

static IrUnit *lower_repeated(const char *start, const char *part, int count, const char *end) {
    g_autoptr(GString) text = g_string_new(start);
    for (int i = 0; i < count; i++)
        g_string_append(text, part);
    return lower_text(g_string_append(text, end)->str);
}

static void check_nesting(const char *start, const char *part, const char *end) {
    IrUnit *within = lower_repeated(start, part, LOWER_NESTING_LIMIT - 10, end);
    g_assert_cmpuint(within->gaps->len, ==, 0);
    check_round_trip(within);
    IrUnit *past = lower_repeated(start, part, LOWER_NESTING_LIMIT + 10, end);
    g_assert_cmpuint(past->gaps->len, ==, 1);
    g_assert_nonnull(strstr(((const IrGap *)past->gaps->pdata[0])->cause, "nested"));
    ir_unit_free(within);
    ir_unit_free(past);
}

static void test_nesting_limit(void) {
    check_nesting("__global__ void k(int *p, int n) { *p = n", " + n", "; }");
    check_nesting("__global__ void k(int *p, int n) {", " if (n) n--; else", " *p = n; }");
}

static void test_large_table(void) {
    IrUnit *unit = lower_repeated("__constant__ int table[] = {", "1, ", 257, "};");
    const IrVariable *table = unit->globals->pdata[0];
    g_assert_cmpint(table->type->count, ==, 257);
    g_assert_false(table->is_defined);
    g_assert_null(table->initializer);
    ir_unit_free(unit);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GDir) sources = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(sources));) {
        g_autofree char *test = g_strconcat("/lower/snapshot/", name, NULL);
        if (!g_str_has_suffix(name, ".ir"))
            g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_snapshot,
                                      g_free);
    }
    g_test_add_func("/lower/identities", test_identities);
    g_test_add_func("/lower/spans-in-macros", test_spans_in_macros);
    g_test_add_func("/lower/nesting-limit", test_nesting_limit);
    g_test_add_func("/lower/large-table", test_large_table);
    g_test_add_func("/codec/keeps-host-pass", test_codec_keeps_host_pass);
    g_test_add_func("/codec/refuses-cut-bytes", test_codec_refuses_cut_bytes);
    return g_test_run();
}
