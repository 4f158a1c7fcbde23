// The binding makes the output, and the launcher in the other file fills it.
#include <torch/extension.h>

void launch_pairs(const at::Tensor &x, at::Tensor &pairs);

at::Tensor make_pairs(const at::Tensor &x) {
    const at::OptionalDeviceGuard guard(device_of(x));
    auto pairs = at::empty({x.size(0)}, x.options());
    launch_pairs(x, pairs); // want out-of-bounds
    return pairs;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
    m.def("make_pairs", &make_pairs, "Two values for each", py::arg("x"));
}
