// Cooperative groups. Each method is declared in a class of the name that the toolkit gives it.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#include <cuda_runtime.h>
#include <stdint.h>
#include <type_traits>

#ifdef __CUDACC__
namespace cooperative_groups {

class thread_group {
  protected:
    unsigned long long _data[2];
    __device__ thread_group();

  public:
    __device__ unsigned long long size() const, num_threads() const, thread_rank() const;
    __device__ void sync() const;
};
template <unsigned Kind> struct thread_group_base : thread_group {};

class grid_group : public thread_group_base<3> {
  public:
    typedef unsigned arrival_token;
    __device__ bool is_valid() const;
    __device__ void sync() const, barrier_wait(arrival_token &&) const;
    __device__ arrival_token barrier_arrive() const;
    static __device__ unsigned long long size(), num_threads(), thread_rank(), num_blocks(),
        block_rank(), num_clusters(), cluster_rank();
    static __device__ dim3 group_dim(), dim_threads(), thread_index(), dim_blocks(), block_index(),
        dim_clusters(), cluster_index();
};

class cluster_group : public thread_group_base<6> {
  public:
    struct arrival_token {};
    static __device__ void sync(), barrier_wait(), barrier_wait(arrival_token &&);
    static __device__ arrival_token barrier_arrive();
    static __device__ unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank(),
        query_shared_rank(const void *);
    static __device__ dim3 dim_threads(), thread_index(), dim_blocks(), block_index();
    template <class T> static __device__ T *map_shared_rank(T *, int rank);
};

class thread_block : public thread_group_base<4> {
    void *tile_memory;

  public:
    struct arrival_token {};
    static __device__ void sync();
    __device__ arrival_token barrier_arrive() const;
    __device__ void barrier_wait(arrival_token &&) const;
    static __device__ unsigned size(), num_threads(), thread_rank();
    static __device__ dim3 group_index(), thread_index(), group_dim(), dim_threads();
};

#define __CUDALINT_EXCHANGE(name, Lane)                                                            \
    template <class T> __device__ typename std::decay<T>::type name(T &&, Lane) const;
#define __CUDALINT_COLLECTIVES                                                                     \
    __CUDALINT_EXCHANGE(shfl, int) __CUDALINT_EXCHANGE(shfl_xor, unsigned)                         \
    __CUDALINT_EXCHANGE(shfl_up, unsigned) __CUDALINT_EXCHANGE(shfl_down, unsigned)                \
    __device__ int any(int) const, all(int) const;                                                 \
    __device__ unsigned ballot(int) const;                                                         \
    template <class T> __device__ unsigned match_any(T) const;                                     \
    template <class T> __device__ unsigned match_all(T, int &) const;

class coalesced_group : public thread_group_base<1> {
  public:
    __device__ unsigned size() const, num_threads() const, thread_rank() const,
        meta_group_rank() const, meta_group_size() const;
    __device__ void sync() const;
    __CUDALINT_COLLECTIVES
};

template <unsigned Size> class __static_size_tile_base {
  public:
    static __device__ unsigned thread_rank();
    static constexpr __device__ unsigned size() { return Size; }
    static constexpr __device__ unsigned num_threads() { return Size; }
};
template <unsigned Size>
class __static_size_thread_block_tile_base : public __static_size_tile_base<Size> {
  public:
    static __device__ void sync();
    __CUDALINT_COLLECTIVES
};
template <unsigned Size, class Parent> class __static_parent_thread_block_tile_base {
  public:
    static __device__ unsigned meta_group_rank(), meta_group_size();
};
template <unsigned Size, class Parent = void>
class thread_block_tile : public __static_size_thread_block_tile_base<Size>,
                          public __static_parent_thread_block_tile_base<Size, Parent> {
  public:
    __device__ operator thread_block_tile<Size, void>() const;
};
template <unsigned Size>
class thread_block_tile<Size, void> : public __static_size_thread_block_tile_base<Size>,
                                      public __static_parent_thread_block_tile_base<Size, void>,
                                      public thread_group_base<1> {
    typedef __static_size_thread_block_tile_base<Size> Tile;

  public:
    template <class Parent> __device__ thread_block_tile(const thread_block_tile<Size, Parent> &);
    using Tile::num_threads;
    using Tile::size;
    using Tile::sync;
    using Tile::thread_rank;
};
template <unsigned Threads = 1024> struct block_tile_memory {};

__device__ grid_group this_grid();
__device__ cluster_group this_cluster();
__device__ thread_block this_thread_block();
template <unsigned Threads> __device__ thread_block this_thread_block(block_tile_memory<Threads> &);
__device__ thread_block_tile<1> this_thread();
__device__ coalesced_group coalesced_threads();
template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &);
__device__ thread_group tiled_partition(const thread_group &, unsigned size);
__device__ coalesced_group tiled_partition(const coalesced_group &, unsigned size);
template <class Group> __device__ coalesced_group binary_partition(const Group &, bool);
template <class Group, class T> __device__ coalesced_group labeled_partition(const Group &, T);

template <class Group, class F, class... Arguments>
__device__ void invoke_one(const Group &, F &&, Arguments &&...);
template <class Group, class F, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &, F &&f, Arguments &&...arguments) ->
    typename std::decay<decltype(f(arguments...))>::type;

template <class Group> __device__ void sync(const Group &);
template <class Group> __device__ auto thread_rank(const Group &g) -> decltype(g.thread_rank());
template <class Group> __device__ auto group_size(const Group &g) -> decltype(g.num_threads());

#define __CUDALINT_COMBINER(name)                                                                  \
    template <class T> struct name { __device__ T operator()(T, T) const; };
__CUDALINT_COMBINER(plus)
__CUDALINT_COMBINER(less)
__CUDALINT_COMBINER(greater)
__CUDALINT_COMBINER(bit_and)
__CUDALINT_COMBINER(bit_or)
__CUDALINT_COMBINER(bit_xor)
#define __CUDALINT_FOLD(name)                                                                      \
    template <class Group, class T, class... Combine>                                              \
    __device__ typename std::decay<T>::type name(const Group &, T &&, Combine &&...);
__CUDALINT_FOLD(reduce)
__CUDALINT_FOLD(inclusive_scan)
__CUDALINT_FOLD(exclusive_scan)

template <class Group, class T, class Size>
__device__ void memcpy_async(const Group &, T *to, const T *from, const Size &bytes);
template <class Group, class T, class ToSize, class FromSize>
__device__ void memcpy_async(const Group &, T *to, const ToSize &, const T *from, const FromSize &);
template <class Group> __device__ void wait(const Group &);
template <unsigned Stage, class Group> __device__ void wait_prior(const Group &);

} // namespace cooperative_groups
#endif

#endif
