// Indexing a tensor by its dimensions.
#pragma once

#include <cudalint/torch/containers.h>

namespace at {
template <class T> struct DefaultPtrTraits { using PtrType = T *; };
template <class T> struct RestrictPtrTraits { using PtrType = T *; };

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct TensorAccessor {
    using PtrType = T *;
    using Item = std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>>;
    C10_HOST_DEVICE TensorAccessor(T *, const Index *sizes, const Index *strides);
    C10_HOST_DEVICE Item operator[](Index) const;
    C10_HOST_DEVICE Index size(Index) const, stride(Index) const;
    C10_HOST_DEVICE T *data() const;
    c10::IntArrayRef sizes() const, strides() const;
    T *data_;
    const Index *sizes_, *strides_;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct GenericPackedTensorAccessor {
    using PtrType = T *;
    template <class I> GenericPackedTensorAccessor(T *, const I *sizes, const I *strides);
    C10_HOST_DEVICE typename TensorAccessor<T, N, Traits, Index>::Item operator[](Index) const;
    C10_HOST_DEVICE Index size(Index) const, stride(Index) const;
    C10_HOST_DEVICE T *data() const;
    C10_HOST_DEVICE GenericPackedTensorAccessor transpose(Index, Index) const;
    T *data_;
    Index sizes_[N], strides_[N];
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, int64_t>;
} // namespace at
