// Warp matrix functions.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include <cuda_fp16.h>

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

template <class T> struct __element { typedef T type; };
template <> struct __element<precision::tf32> { typedef float type; };
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef typename __element<T>::type element_type;
    // A warp shares the matrix; operands of half precision hold each element twice.
    static constexpr int num_elements =
        __is_same(Use, accumulator) ? M * N / 32
        : __is_same(T, __half)      ? 16
                                    : (__is_same(Use, matrix_a) ? M : N) * K / 32;
    element_type x[num_elements];
};

template <class F, class T> __device__ void fill_fragment(F &, const T &);
template <class F, class T> __device__ void load_matrix_sync(F &, const T *, unsigned stride);
template <class F, class T> __device__ void load_matrix_sync(F &, const T *, unsigned, layout_t);
template <class F, class T> __device__ void store_matrix_sync(T *, const F &, unsigned, layout_t);
template <class D, class A, class B, class C>
__device__ void mma_sync(D &, const A &, const B &, const C &, bool saturate = false);
__device__ float __float_to_tf32(float);

} // namespace wmma
} // namespace nvcuda

#endif
