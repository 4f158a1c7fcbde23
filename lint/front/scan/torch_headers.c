#include "lint/front/scan/torch_headers.h"

#include "lint/front/flags/path_names.h"

#include <string.h>

#define PART(name) "cudalint/torch/" name ".h"

// The first prefix that matches decides. What puts names outside PyTorch's namespaces has a part of
// its own, since a project that does not include it may have the same names.
static const struct {
    const char *prefix, *part;
} stand_ins[] = {
    {"torch/extension.h", PART("python")},
    {"torch/python.h", PART("python")},
    {"torch/csrc/utils/pybind.h", PART("python")},
    {"pybind11/", PART("python")},
    {"torch/csrc/stable/", PART("stable")},
    {"torch/csrc/inductor/", PART("stable")},
    {"torch/headeronly/", PART("stable")},
    {"ATen/cuda/Atomic.cuh", PART("atomics")},
    {"ATen/cuda/CUDAApplyUtils.cuh", PART("atomics")},
    {"ATen/native/cuda/KernelUtils.cuh", PART("atomics")},
    {"THC/THCAtomics.cuh", PART("atomics")},
    {"ATen/cuda/DeviceUtils.cuh", PART("warps")},
    {"THC/THCDeviceUtils.cuh", PART("warps")},
    {"ATen/cuda/detail/KernelUtils.h", PART("loops")},
    {"ATen/", PART("core")},
    {"c10/", PART("core")},
    {"THC/", PART("core")},
    {"TH/", PART("core")},
    {"torch/", PART("core")},
};

// As opposed to a project's own folder named `torch`, or PyTorch's own sources.
static bool is_installed_copy(const Search *search, const char *name, const char *file) {
    if (!g_str_has_suffix(file, name))
        return false;
    g_autofree char *folder = g_strndup(file, MAX(strlen(file) - strlen(name), 2) - 1);
    g_autofree char *landmark = g_build_filename(folder, "ATen/ATen.h", NULL);
    return source_tree_has(search->sources, landmark) && !path_lies_in(search->main_file, folder);
}

// Whichever copy a file would find, unless it is that library's own source.
const char *tvm_stand_in(const Search *search, const char *name, Header found) {
    if (g_str_equal(name, "dlpack/dlpack.h"))
        return found.kind == HEADER_MISSING ? "cudalint/dlpack.h" : NULL;
    bool is_own =
        strstr(search->main_file, "/include/tvm/ffi/") || strstr(search->main_file, "/src/ffi/");
    return g_str_has_prefix(name, "tvm/ffi/") && !search->has_real_tvm && !is_own
               ? "cudalint/tvm_ffi.h"
               : NULL;
}

const char *torch_stand_in(const Search *search, const char *name, Header found,
                           bool follows_stand_in) {
    if (search->has_real_torch)
        return NULL;
    if (g_str_has_prefix(name, "pybind11/") && found.kind != HEADER_MISSING && !follows_stand_in)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++)
        if (g_str_has_prefix(name, stand_ins[i].prefix))
            return !found.file || is_installed_copy(search, name, found.file) ? stand_ins[i].part
                                                                              : NULL;
    return NULL;
}
