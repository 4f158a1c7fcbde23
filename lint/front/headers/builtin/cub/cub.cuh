// CUB's block and warp primitives, and its device-wide algorithms.
#ifndef __CUDALINT_CUB_H
#define __CUDALINT_CUB_H

#include <cuda_runtime.h>

namespace cub {

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE
};
struct NullType {};
struct Sum { template <class T> __CUDALINT_HD T operator()(T, T) const; };
struct Min { template <class T> __CUDALINT_HD T operator()(T, T) const; };
struct Max { template <class T> __CUDALINT_HD T operator()(T, T) const; };

#define __CUDALINT_PRIMITIVE(name, Count)                                                          \
  public:                                                                                          \
    class TempStorage { T storage[Count]; };                                                       \
    __device__ name();                                                                             \
    __device__ name(TempStorage &);                                                                \
  private:                                                                                         \
    TempStorage &temp_storage;                                                                     \
    unsigned linear_tid;                                                                           \
  public:
#define __CUDALINT_REDUCTIONS                                                                      \
    __device__ T Sum(T), Sum(T, int valid);                                                        \
    template <int Count> __device__ T Sum(T (&)[Count]);                                           \
    template <class Combine> __device__ T Reduce(T, Combine);                                      \
    template <class Combine> __device__ T Reduce(T, Combine, int valid);                           \
    template <int Count, class Combine> __device__ T Reduce(T (&)[Count], Combine);
#define __CUDALINT_SCAN(name)                                                                      \
    template <class... Rest> __device__ void name(T, T &, Rest &&...);                             \
    template <int Count, class... Rest> __device__ void name(T (&)[Count], T (&)[Count], Rest &&...);
#define __CUDALINT_SCANS                                                                           \
    __CUDALINT_SCAN(InclusiveSum) __CUDALINT_SCAN(ExclusiveSum)                                    \
    __CUDALINT_SCAN(InclusiveScan) __CUDALINT_SCAN(ExclusiveScan)

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
class BlockReduce {
    __CUDALINT_PRIMITIVE(BlockReduce, (X * Y * Z + 31) / 32 + 2)
    __CUDALINT_REDUCTIONS
};
template <class T, int Lanes = 32> class WarpReduce {
    __CUDALINT_PRIMITIVE(WarpReduce, 1)
    __CUDALINT_REDUCTIONS
};
template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan {
    __CUDALINT_PRIMITIVE(BlockScan, X * Y * Z)
    __CUDALINT_SCANS
};
template <class T, int Lanes = 32> class WarpScan {
    __CUDALINT_PRIMITIVE(WarpScan, 1)
    __CUDALINT_SCANS
};
template <class T, int X, int Items, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
class BlockLoad {
    __CUDALINT_PRIMITIVE(BlockLoad, 1)
    template <class From, class... Rest> __device__ void Load(From, T (&)[Items], Rest...);
};
template <class T, int X, int Items, BlockStoreAlgorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
class BlockStore {
    __CUDALINT_PRIMITIVE(BlockStore, 1)
    template <class To, class... Rest> __device__ void Store(To, T (&)[Items], Rest...);
};
template <class T, int X, int Items, class Value = NullType> class BlockRadixSort {
    __CUDALINT_PRIMITIVE(BlockRadixSort, X * Items)
    template <class... Rest> __device__ void Sort(T (&)[Items], Rest &&...);
    template <class... Rest> __device__ void SortDescending(T (&)[Items], Rest &&...);
    template <class... Rest> __device__ void SortBlockedToStriped(T (&)[Items], Rest &&...);
};

template <class T> struct DoubleBuffer {
    T *d_buffers[2];
    int selector;
    __CUDALINT_HD DoubleBuffer();
    __CUDALINT_HD DoubleBuffer(T *current, T *alternate);
    __CUDALINT_HD T *Current(), *Alternate();
};
template <class Key, class Value> struct KeyValuePair { Key key; Value value; };

#define __CUDALINT_WHOLE(name)                                                                     \
    template <class... Rest> static cudaError_t name(void *scratch, size_t &bytes, Rest...);
#define __CUDALINT_SORTS(Prefix)                                                                   \
    __CUDALINT_WHOLE(Prefix##Keys) __CUDALINT_WHOLE(Prefix##KeysDescending)                        \
    __CUDALINT_WHOLE(Prefix##Pairs) __CUDALINT_WHOLE(Prefix##PairsDescending)
#define __CUDALINT_FOLDS                                                                           \
    __CUDALINT_WHOLE(Reduce) __CUDALINT_WHOLE(Sum) __CUDALINT_WHOLE(Min) __CUDALINT_WHOLE(Max)     \
    __CUDALINT_WHOLE(ArgMin) __CUDALINT_WHOLE(ArgMax)
struct DeviceReduce {
    __CUDALINT_FOLDS __CUDALINT_WHOLE(ReduceByKey) __CUDALINT_WHOLE(TransformReduce)
};
struct DeviceSegmentedReduce { __CUDALINT_FOLDS };
struct DeviceScan {
    __CUDALINT_WHOLE(InclusiveSum) __CUDALINT_WHOLE(ExclusiveSum)
    __CUDALINT_WHOLE(InclusiveScan) __CUDALINT_WHOLE(ExclusiveScan)
    __CUDALINT_WHOLE(InclusiveSumByKey) __CUDALINT_WHOLE(ExclusiveSumByKey)
};
struct DeviceRadixSort { __CUDALINT_SORTS(Sort) };
struct DeviceSegmentedRadixSort { __CUDALINT_SORTS(Sort) };
struct DeviceMergeSort { __CUDALINT_SORTS(Sort) __CUDALINT_SORTS(StableSort) };
struct DeviceSelect { __CUDALINT_WHOLE(Flagged) __CUDALINT_WHOLE(If) __CUDALINT_WHOLE(Unique) };
struct DevicePartition { __CUDALINT_WHOLE(Flagged) __CUDALINT_WHOLE(If) };
struct DeviceRunLengthEncode { __CUDALINT_WHOLE(Encode) };
struct DeviceHistogram { __CUDALINT_WHOLE(HistogramEven) };
struct DeviceFor {
    template <class... Rest> static cudaError_t ForEach(Rest...);
    template <class... Rest> static cudaError_t ForEachN(Rest...);
    template <class... Rest> static cudaError_t Bulk(Rest...);
};

} // namespace cub

#endif
