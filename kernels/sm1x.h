// Emulates `double` as sm_10, sm_11 and sm_12 had it, since no current toolkit or GPU does.
// The build puts this file before a program with `-include`, so the program stays ordinary CUDA.
//
// A double keeps its 8-byte slot. The host sees an IEEE double there. Device code uses half of the
// slot as a float and computes in single precision. Nothing converts between the two.
//
// A macro cannot reach a literal such as `0.5`, so emulated programs write `0.5f` in device code.
#pragma once

#include "check.h" // and the system headers, before `double` changes its meaning

struct Sm1xDouble {
#ifdef __CUDA_ARCH__
    using Value = float;
#else
    using Value = double;
#endif

    alignas(8) Value value;

    Sm1xDouble() = default;
    __host__ __device__ Sm1xDouble(Value initial) : value(initial) {
    }
    // Arithmetic and math calls go through this conversion, and so take the precision of Value.
    __host__ __device__ operator Value() const {
        return value;
    }
    __host__ __device__ Sm1xDouble &operator+=(Value term) {
        value += term;
        return *this;
    }
};

struct alignas(16) Sm1xDouble2 {
    Sm1xDouble x, y;
};

static_assert(sizeof(Sm1xDouble) == sizeof(double), "a double keeps its slot");
static_assert(sizeof(Sm1xDouble2) == sizeof(double2), "a double2 keeps its slots");

#define double Sm1xDouble
#define double2 Sm1xDouble2
