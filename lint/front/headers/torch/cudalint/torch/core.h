// What nearly every header of torch/, ATen/ and c10/ stands for.
#pragma once
#pragma clang system_header

// PyTorch's headers bring these in, and some code counts on that. They take longer to read than all
// the rest, so they are read only for a file that lacks a name.
#ifdef __CUDALINT_TORCH_LIBRARIES__
#include <algorithm>
#include <atomic>
#include <chrono>
#include <complex>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif
#if __has_include(<cublasLt.h>)
#include <cublasLt.h>
#endif
#if __has_include(<cusparse.h>)
#include <cusparse.h>
#endif
#endif

#include <cudalint/torch/bindings.h>
#include <cudalint/torch/dispatch.h>
#include <cudalint/torch/kernels.h>
