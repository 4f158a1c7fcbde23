#include "lint/report/report.h"

#include <jansson.h>
#include <string.h>

static const char *file_named(const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    return g_intern_string(path);
}

// Renders one finding on the word "fault" in the first line of `source`.
static char *render(ReportFormat format, const char *name, const char *source,
                    const char *message) {
    const char *file = file_named(name);
    g_autoptr(Sources) sources = sources_new();
    sources_set(sources, file, source, strlen(source));
    Span span = sources_place(sources, file, (size_t)(strstr(source, "fault") - source));
    span.end_column += 5;
    Findings *findings = findings_new();
    Finding *finding = findings_add(findings, "unused-suppression", span, message);
    finding->label = "n = 31";
    finding->help = "mend it";
    finding_add_note(findings, finding, span, "begun here, once");
    finding_add_edit(findings, finding, (Edit){span, "fault", "cure", NULL});

    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    report_findings(out, findings, sources, &(ReportOptions){.format = format, .version = "1"});
    fclose(out);
    findings_free(findings);
    return text;
}

static void test_text(void) {
    g_autofree char *text = render(REPORT_TEXT, "a.cu", "\t/*漢é*/ fault;\r\n", "wrong");
    g_assert_cmpstr(text, ==,
                    "warning[unused-suppression]: wrong\n"
                    " --> a.cu:1:9\n"
                    "  |\n"
                    "1 |     /*漢é*/ fault;\n"
                    "  |             ^^^^^ n = 31\n"
                    "note: begun at a.cu:1:9, once\n"
                    "help: mend it\n\n");
}

static void test_long_line_is_cut(void) {
    g_autofree char *padding = g_strnfill(100000, 'x');
    g_autofree char *source = g_strconcat(padding, " fault ", padding, NULL);
    g_autofree char *text = render(REPORT_TEXT, "a.cu", source, "wrong");
    g_assert_cmpuint(strlen(text), <, 600);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_assert_cmpint(strstr(lines[3], "fault") - lines[3], ==, strchr(lines[4], '^') - lines[4]);
}

static void test_github(void) {
    g_autofree char *text = render(REPORT_GITHUB, "a,b:c.cu", "fault", "100% wrong");
    g_assert_cmpstr(text, ==,
                    "::warning file=a%2Cb%3Ac.cu,line=1,endLine=1,col=1,endColumn=6,"
                    "title=cudalint (unused-suppression)::100%25 wrong%0An = 31%0A"
                    "note: begun at a,b:c.cu:1:1, once%0Ahelp: mend it\n");
}

static void test_json(void) {
    g_autofree char *text = render(REPORT_JSON, "a.cu", "fault", "wrong");
    json_auto_t *document = json_loads(text, 0, NULL);
    g_autofree char *compact = g_strdelimit(json_dumps(document, JSON_COMPACT), "\"", '\'');
#define PLACE "'file':'a.cu','line':1,'column':1,'end_line':1,'end_column':6"
    g_assert_cmpstr(compact, ==,
                    "{'version':1,'complete':true,'findings':[{" PLACE
                    ",'rule':'unused-suppression','message':'wrong','witness':'n = 31',"
                    "'help':'mend it','notes':[{" PLACE
                    ",'message':'begun here, once'}],'fix':[{" PLACE ",'replacement':'cure'}]}]}");
}

static void test_sarif(void) {
    g_autofree char *text = render(REPORT_SARIF, "a b\xe9#.cu", "fault", "wrong");
    json_auto_t *document = json_loads(text, 0, NULL);
    json_t *rules = NULL;
    int index = 0;
    const char *uri = NULL;
    const char *note = NULL;
    g_assert_cmpint(json_unpack(document, "{s[{s{s{so}} s[{si s[{s{s{ss}}}] s[{s{ss}}] s[]}]}]}",
                                "runs", "tool", "driver", "rules", &rules, "results", "ruleIndex",
                                &index, "locations", "physicalLocation", "artifactLocation", "uri",
                                &uri, "relatedLocations", "message", "text", &note, "fixes"),
                    ==, 0);
    g_assert_cmpstr(uri, ==, "a%20b%E9%23.cu");
    g_assert_cmpstr(note, ==, "begun here, once");
    const json_t *help = json_object_get(json_array_get(rules, (size_t)index), "help");
    g_assert_true(g_str_has_prefix(json_string_value(json_object_get(help, "markdown")),
                                   "# unused-suppression"));
}

static void test_columns(void) {
    static const char *const spellings[] = {
        [REPORT_TEXT] = "a.cu:1:8\n",     [REPORT_CONCISE] = "a.cu:1:8:",
        [REPORT_JSON] = "\"column\": 8,", [REPORT_SARIF] = "\"startColumn\": 8,",
        [REPORT_GITHUB] = ",col=8,",
    };
    static const char *const sources[] = {
        "/*ab*/ fault",         (BYTE_ORDER_MARK "/*ab*/ fault\r\n"),
        "/*é😀*/ fault\n",      "/*\xe9\xe8*/ fault\n",
        "/*\xba\xba*/ fault\n",
    };
    for (ReportFormat format = 0; format < G_N_ELEMENTS(spellings); format++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
            g_autofree char *text = render(format, "a.cu", sources[i], "wrong");
            g_assert_nonnull(strstr(text, spellings[format]));
        }
    }
}

static void test_text_stays_text(void) {
#define NASTY "\033[2J\xc2\x9b\xff##[error]\xe2\x80\xae\r::error::x\n::stop-commands::y"
    for (ReportFormat format = REPORT_TEXT; format <= REPORT_GITHUB; format++) {
        g_autofree char *text = render(format, " ::" NASTY ".cu", "fault" NASTY, NASTY);
        g_assert_true(g_utf8_validate(text, -1, NULL));
        g_assert_false(g_regex_match_simple("[\\x1b\\x{9b}\\r\\x{202e}]|##\\[", text, 0, 0));
        const char *rest = format == REPORT_GITHUB ? text + 1 : text;
        g_assert_false(g_regex_match_simple("^\\s*::", rest, G_REGEX_MULTILINE, 0));
        json_auto_t *document = json_loads(text, 0, NULL);
        g_assert_true((document != NULL) == (format == REPORT_JSON || format == REPORT_SARIF));
    }
}

int main(int argc, char **argv) {
    g_unsetenv("GITHUB_WORKSPACE");
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/report/text", test_text);
    g_test_add_func("/report/long-line-is-cut", test_long_line_is_cut);
    g_test_add_func("/report/github", test_github);
    g_test_add_func("/report/json", test_json);
    g_test_add_func("/report/sarif", test_sarif);
    g_test_add_func("/report/columns", test_columns);
    g_test_add_func("/report/text-stays-text", test_text_stays_text);
    return g_test_run();
}
