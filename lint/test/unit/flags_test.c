#include "lint/front/flags/toolkit.h"

#include <glib/gstdio.h>
#include <string.h>

static void append_list(GString *out, const char *flag, const GPtrArray *list) {
    for (guint i = 0; i < list->len; i++)
        g_string_append_printf(out, " %s[%s]", flag, (char *)list->pdata[i]);
}

static char *describe(const CompileFlags *flags) {
    GString *out = g_string_new(NULL);
    append_list(out, "quote", flags->quote_folders);
    append_list(out, "I", flags->include_folders);
    append_list(out, "system", flags->system_folders);
    append_list(out, "include", flags->pre_includes);
    append_list(out, "D", flags->macros);
    const GArray *targets = toolkit_targets(flags->arena, &(Toolkit){.version = 12040}, flags);
    for (guint i = 0; i < targets->len; i++) {
        const GpuTarget *target = &g_array_index(targets, GpuTarget, i);
        g_string_append_printf(out, " sm_%d%.1s", target->arch, &target->suffix);
    }
    if (flags->standard)
        g_string_append_printf(out, " %s", flags->standard);
    if (flags->toolkit)
        g_string_append_printf(out, " toolkit[%s]", flags->toolkit);
    g_string_append(out, flags->language == LANGUAGE_CUDA ? " cuda" : "");
    g_string_append(out, flags_have_per_thread_stream(flags) ? " per-thread" : "");
    return g_strchug(g_string_free(out, false));
}

// The flags that the command gives, or its error.
static char *read_command(const char *command, const char *folder) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = flags_split(command, &error);
    CompileFlags *flags = flags_new();
    bool is_read = words && flags_add_command(flags, (const char *const *)words, folder, &error);
    char *result = is_read ? describe(flags) : g_strdup(error->message);
    flags_free(flags);
    return result;
}

static void test_commands(void) {
    static const char *const cases[][2] = {
        {"nvcc -I\"a b\" -isystem=\"c d\" --include-path e,/f -I ../g",
         "I[/p/a b] I[/p/e] I[/f] I[/g] system[/p/c d]"},
        {"nvcc -DA,B=2 --define-macro X=1 -DS=\"\\\"a b\\\"\" -U Y",
         "D[A=1] D[B=2] D[X=1] D[S=\"a b\"] D[Y]"},
        {"nvcc '-DL=1\\,2' '-DF(a,b)=a' '-DT=\"x,y\"' -DE=",
         "D[L=1,2] D[F(a,b)=a] D[T=\"x,y\"] D[E=]"},
        {"clang++ -DL=1,2 -iquote q -isystem/s -xcuda --cuda-gpu-arch=sm_80 "
         "--offload-arch=sm_70,sm_90 --cuda-path=/k",
         "quote[/p/q] system[/s] D[L=1,2] sm_70 sm_80 sm_90 toolkit[/k] cuda"},
        {"nvcc --pre-include a.h -include b.h --std c++20 -x cu a.cpp",
         "include[a.h] include[b.h] c++20 cuda"},
        {"nvcc -Xcompiler=-Wall,-DX --compiler-options \"-Wall -DY -Iz -std=c++11\" -Xcompiler "
         "-I,w",
         "I[/p/z] I[/p/w] D[X=1] D[Y=1]"},
        {"nvcc -arch sm_80 -arch=compute_13 --gpu-architecture=sm_120 --gpu-name sm_10", "sm_10"},
        {"nvcc -arch=sm_60 -gencode arch=compute_80,code=sm_80 -arch=sm_100f", "sm_80 sm_100f"},
        {"nvcc -arch=native -arch=sm_future -arch=all-major", "sm_50 sm_60 sm_70 sm_80 sm_90"},
        {"nvcc -arch=all -arch=native", ""},
        {"nvcc -gencode arch=compute_75,code=sm_86 "
         "-gencode=arch=compute_80,code=\"sm_80,compute_80\" "
         "--generate-code=arch=compute_90a,code=[compute_90a,sm_90a]",
         "sm_75 sm_80 sm_90a"},
        {"nvcc -rdc=false -G -DA", "D[__CUDACC_RDC__] D[__CUDACC_DEBUG__=1] D[A=1]"},
        {"nvcc -dc --extended-lambda", "D[__CUDACC_RDC__=1] D[__CUDACC_EXTENDED_LAMBDA__=1]"},
        {"nvcc --default-stream per-thread", "D[CUDA_API_PER_THREAD_DEFAULT_STREAM=1] per-thread"},
        {"nvcc --default-stream per-thread -default-stream legacy",
         "D[CUDA_API_PER_THREAD_DEFAULT_STREAM=1] D[CUDA_API_PER_THREAD_DEFAULT_STREAM]"},
        {"nvcc -Xptxas -DA -Xcudafe -IB -o -DC -MF -DD -Werror all-warnings -t 4 -lineinfo -DE",
         "D[E=1]"},
        {"g++ -Werror -DA -Wp,-DB -Xclang -load -Xclang -DC -fplugin=x.so -include-pch y",
         "D[A=1] D[B=1]"},
        {"ccache /opt/k/bin/nvcc -DA,B", "D[A=1] D[B=1] toolkit[/opt/k]"},
        {"C:\\k\\nvcc.exe -ccbin \"C:\\VC\\bin\" -Xcompiler \"/EHsc /DW\" -Xcompiler /EHsc,/W3 "
         "-I..\\inc -deviceemu -keep\r\n",
         "I[/inc] D[W=1]"},
        {"nvcc -DA #b -DC -I", "D[A=1] D[C=1]"},
        {"nvcc -DA=\"b", "a quotation is never closed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *actual = read_command(cases[i][0], "/p");
        g_assert_cmpstr(actual, ==, cases[i][1]);
    }
}

static void test_typed_flags(void) {
    static const struct {
        const char *words[3];
        int count;
    } cases[] = {
        {{"-O3", "a.cu"}, 1},
        {{"-O", "2"}, 2},
        {{"-O", "a.cu"}, 1},
        {{"-Ofc", "max"}, 2},
        {{"-o", "a.o"}, 2},
        {{"-G", "a.cu"}, 1},
        {{"-Werror", "a.cu"}, 1},
        {{"--formt=json"}, 0},
        {{"a.cu"}, 0},
        {{"-arch"}, -1},
        {{"-arch=sm75"}, -1},
        {{"-std=c+17"}, -1},
        {{"-D1"}, -1},
        {{"-gencode", "sm_75"}, -1},
        {{"--list-rule"}, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        CompileFlags *flags = flags_new();
        g_assert_cmpint(flags_take(flags, cases[i].words, "/p", &error), ==, cases[i].count);
        g_assert_cmpint(error != NULL, ==, cases[i].count < 0);
        flags_free(flags);
    }
}

static void assert_options_file(const char *bytes, gssize size, const char *expected) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "f.rsp", NULL);
    g_assert_true(g_file_set_contents(path, bytes, size, NULL));
    g_autofree char *by_nvcc = read_command("nvcc --options-file f.rsp -DZ", folder);
    g_autofree char *by_clang = read_command("clang++ @f.rsp -DZ", folder);
    g_assert_true(g_str_has_suffix(by_nvcc, expected));
    g_assert_true(g_str_has_suffix(by_clang, expected));
    g_remove(path);
    g_remove(folder);
}

static void test_options_files(void) {
    assert_options_file("\xef\xbb\xbf-I\"/a b\"\r\n-DA\r\n", -1, "I[/a b] D[A=1] D[Z=1]");
    assert_options_file("\xff\xfe-\0D\0A\0", 8, "D[A=1] D[Z=1]");
    assert_options_file("", 0, "D[Z=1]");
    assert_options_file("@f.rsp @f.rsp", -1, "nested past the limit of 16 levels");
    g_autofree char *missing = read_command("nvcc -optf gone.rsp", "/p");
    g_assert_nonnull(strstr(missing, "/p/gone.rsp"));
}

static void test_later_targets_replace(void) {
    CompileFlags *first = flags_new(), *later = flags_new();
    flags_add_command(first, (const char *[]){"nvcc", "-arch=sm_80", "-DA", NULL}, "/p", NULL);
    flags_add_command(later, (const char *[]){"nvcc", "-arch=sm_12", "-UA", NULL}, "/p", NULL);
    flags_merge(first, later);
    flags_free(later);
    g_autofree char *merged = describe(first);
    g_assert_cmpstr(merged, ==, "D[A=1] D[A] sm_12");
    flags_free(first);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/flags/commands", test_commands);
    g_test_add_func("/flags/typed", test_typed_flags);
    g_test_add_func("/flags/options-files", test_options_files);
    g_test_add_func("/flags/merge", test_later_targets_replace);
    return g_test_run();
}
