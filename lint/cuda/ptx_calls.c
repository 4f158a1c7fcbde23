// The first match counts. Each run of rows names the document that it follows.
#include "lint/cuda/ptx_calls.h"

#include <fnmatch.h>
#include <stddef.h>
#include <string.h>

#define WAIT(kind, token) "W: mbarrier.try_wait" kind "$ p, [%1], " token "; @!p bra W;"
#define LOAD ".shared::cluster.global"
#define STORE ".global.shared::cta"

static const struct {
    const char *name, *text;
} rows[] = {
    // libcu++, Synchronization Primitives: cuda::barrier and its helpers.
    {"cuda::init", "mbarrier.init [%1], %2;"},
    {"cuda::*barrier*::init", "mbarrier.init [%1], %2;"},
    {"cuda::*barrier::barrier", "mbarrier.init [%1], %2;"},
    {"cuda::*barrier*::~*", "mbarrier.inval [%1];"},
    {"cuda::*barrier*::arrive", "mbarrier.arrive$ %0, [%1](, %2);"},
    {"cuda::*barrier*::arrive_and_drop", "mbarrier.arrive_drop$ _, [%1];"},
    {"cuda::*barrier*::arrive_and_wait", "mbarrier.arrive$ t, [%1];" WAIT("", "t")},
    {"cuda::*barrier*::wait", WAIT("", "%2")},
    {"cuda::*barrier*::wait_parity", WAIT(".parity", "%2")},
    {"cuda::*barrier*::try_wait*", "mbarrier.try_wait$ %0, [%1], %2;"},
    {"cuda::device::barrier_native_handle", "mov.b64 %0, %1;"},
    {"cuda::device::barrier_arrive_tx",
     "mbarrier.expect_tx [%1], %3; mbarrier.arrive %0, [%1], %2;"},
    {"cuda::device::barrier_expect_tx", "mbarrier.expect_tx [%1], %2;"},
    {"cuda::device::memcpy_async_tx", "cp.async.bulk" LOAD " [%1], [%2], %3, [%4];"},
    {"cuda::pipeline_producer_commit", "cp.async.mbarrier.arrive [%2];"},

    // Programming Guide, Asynchronous Data Copies using the Tensor Memory Accelerator.
    {"cuda::device::experimental::cp_async_bulk_global_to_shared",
     "cp.async.bulk" LOAD " [%1], [%2], %3, [%4];"},
    {"cuda::device::experimental::cp_async_bulk_shared_to_global",
     "cp.async.bulk" STORE " [%1], [%2], %3;"},
    {"cuda::device::experimental::cp_async_bulk_tensor_?d_global_to_shared",
     "cp.async.bulk.tensor" LOAD " [%1], [%2], [%last];"},
    {"cuda::device::experimental::cp_async_bulk_tensor_?d_shared_to_global",
     "cp.async.bulk.tensor" STORE " [%1], [%last];"},
    {"cuda::device::experimental::fence_proxy_async_shared_cta", "fence.proxy.async;"},
    {"cuda::device::experimental::cp_async_bulk_wait_group_read",
     "cp.async.bulk.wait_group.read %last;"},
    {"cuda::*::cp_async_bulk_commit_group", "cp.async.bulk.commit_group;"},

    // libcu++, PTX Instructions.
    {"cuda::ptx::mbarrier_init", "mbarrier.init [%1], %2;"},
    {"cuda::ptx::mbarrier_inval", "mbarrier.inval [%1];"},
    {"cuda::ptx::mbarrier_arrive_expect_tx", "mbarrier.arrive.expect_tx$ %0, [%1], %2;"},
    {"cuda::ptx::mbarrier_arrive_drop", "mbarrier.arrive_drop$ %0, [%1](, %2);"},
    {"cuda::ptx::mbarrier_arrive_no_complete", "mbarrier.arrive %0, [%1], %2;"},
    {"cuda::ptx::mbarrier_arrive", "mbarrier.arrive$ %0, [%1](, %2);"},
    {"cuda::ptx::mbarrier_expect_tx", "mbarrier.expect_tx [%1], %2;"},
    {"cuda::ptx::mbarrier_t*_wait*", "mbarrier.try_wait$ %0, [%1], %2;"},
    {"cuda::ptx::cp_async_mbarrier_arrive", "cp.async.mbarrier.arrive [%1];"},
    {"cuda::ptx::cp_async_mbarrier_arrive_noinc", "cp.async.mbarrier.arrive.noinc [%1];"},
    {"cuda::ptx::cp_async_bulk", "cp.async.bulk$ [%1], [%2], %3(, [%4])(, %5);"},
    {"cuda::ptx::cp_reduce_async_bulk", "cp.reduce.async.bulk$ [%1], [%2], %3(, [%4]);"},
    {"cuda::ptx::cp_async_bulk_tensor", "cp.async.bulk.tensor$ [%1], [%2](, [%3])(, %4);"},
    {"cuda::ptx::cp_reduce_async_bulk_tensor", "cp.reduce.async.bulk.tensor$ [%1], [%2];"},
    {"cuda::ptx::cp_async_bulk_wait_group", "cp.async.bulk.wait_group %1;"},
    {"cuda::ptx::cp_async_bulk_wait_group_read", "cp.async.bulk.wait_group.read %1;"},
    {"cuda::ptx::fence_proxy_async*", "fence.proxy.async;"},
    {"cuda::ptx::fence_proxy_*", "fence.proxy.alias;"},
    {"cuda::ptx::fence_mbarrier_init", "fence.mbarrier_init.release.cluster;"},
    {"cuda::ptx::fence*", "fence$;"},
    {"cuda::ptx::barrier_cluster_arrive", "barrier.cluster.arrive$;"},
    {"cuda::ptx::barrier_cluster_wait", "barrier.cluster.wait;"},
    {"cuda::ptx::elect_sync", "elect.sync _|%0, %1;"},
    {"cuda::ptx::get_sreg_laneid", "mov.u32 %0, %laneid;"},
    {"cuda::ptx::get_sreg_cluster_ctarank", "mov.u32 %0, %cluster_ctarank;"},
    {"cuda::ptx::get_sreg_cluster_nctarank", "mov.u32 %0, %cluster_nctarank;"},
    {"cuda::ptx::get_sreg_clock*", "mov.u64 %0, %clock64;"},
    {"cuda::ptx::get_sreg_globaltimer", "mov.u64 %0, %globaltimer;"},

    // Programming Guide, Memory Barrier Primitives Interface.
    {"__mbarrier_init", "mbarrier.init [%1], %2;"},
    {"__mbarrier_inval", "mbarrier.inval [%1];"},
    {"__mbarrier_arrive", "mbarrier.arrive %0, [%1];"},
    {"__mbarrier_arrive_and_drop", "mbarrier.arrive_drop %0, [%1];"},
    {"__mbarrier_t*_wait*", "mbarrier.try_wait %0, [%1], %2;"},
    {"__pipeline_arrive_on", "cp.async.mbarrier.arrive [%1];"},

    // Programming Guide, Thread Block Clusters and Cluster Group.
    {"__cluster_barrier_arrive", "barrier.cluster.arrive;"},
    {"__cluster_barrier_arrive_relaxed", "barrier.cluster.arrive.relaxed;"},
    {"__cluster_barrier_wait", "barrier.cluster.wait;"},
    {"__cluster_map_shared_rank", "mapa.u64 %0, %1, %2;"},
    {"__clusterRelativeBlockRank", "mov.u32 %0, %cluster_ctarank;"},
    {"__clusterSizeInBlocks", "mov.u32 %0, %cluster_nctarank;"},
    {"__threadfence_cluster", "fence.sc.cluster;"},
    {"cooperative_groups::cluster_group::sync", "barrier.cluster.arrive; barrier.cluster.wait;"},
    {"cooperative_groups::cluster_group::barrier_arrive", "barrier.cluster.arrive;"},
    {"cooperative_groups::cluster_group::barrier_wait", "barrier.cluster.wait;"},
    {"cooperative_groups::cluster_group::map_shared_rank", "mapa.u64 %0, %1, %2;"},
    {"cooperative_groups::cluster_group::block_rank", "mov.u32 %0, %cluster_ctarank;"},
    {"cooperative_groups::cluster_group::num_blocks", "mov.u32 %0, %cluster_nctarank;"},

    // Programming Guide, Programmatic Dependent Launch and Synchronization.
    {"cudaGridDependencySynchronize", "griddepcontrol.wait;"},
};

const char *ptx_of_call(const char *name) {
    enum { COMMON_START = 4 };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (!strncmp(rows[i].name, name, COMMON_START) && fnmatch(rows[i].name, name, 0) == 0)
            return rows[i].text;
    return NULL;
}
