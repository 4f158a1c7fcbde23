// The common part of MPI, for a machine that has none. Its calls are not modelled, so they need no
// parameters: what they are given becomes unknown.
#ifndef __CUDALINT_MPI_H
#define __CUDALINT_MPI_H

typedef int MPI_Comm, MPI_Group, MPI_Datatype, MPI_Op, MPI_Request, MPI_Info, MPI_Win, MPI_File;
typedef long MPI_Aint, MPI_Offset;
typedef struct {
    int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;

#define MPI_VERSION 3
#define MPI_SUCCESS 0
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
enum { MPI_ANY_SOURCE = -1, MPI_ANY_TAG = -1, MPI_PROC_NULL = -2, MPI_UNDEFINED = -3 };
enum {
    MPI_CHAR, MPI_SIGNED_CHAR, MPI_UNSIGNED_CHAR, MPI_BYTE, MPI_SHORT, MPI_UNSIGNED_SHORT,
    MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_UNSIGNED_LONG, MPI_LONG_LONG, MPI_LONG_LONG_INT,
    MPI_UNSIGNED_LONG_LONG, MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_C_BOOL, MPI_CXX_BOOL,
    MPI_INT8_T, MPI_UINT8_T, MPI_INT16_T, MPI_UINT16_T, MPI_INT32_T, MPI_UINT32_T, MPI_INT64_T,
    MPI_UINT64_T, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_FLOAT_INT, MPI_DOUBLE_INT, MPI_2INT,
    MPI_DATATYPE_NULL, MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_MINLOC, MPI_MAXLOC, MPI_LAND,
    MPI_LOR, MPI_BAND, MPI_BOR, MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_NULL,
    MPI_COMM_TYPE_SHARED, MPI_INFO_NULL, MPI_REQUEST_NULL, MPI_ERRORS_RETURN, MPI_ORDER_C,
    MPI_ORDER_FORTRAN, MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED,
    MPI_THREAD_MULTIPLE
};

#ifdef __cplusplus
#define __CUDALINT_ANY (...)
extern "C" {
#else
#define __CUDALINT_ANY ()
#endif
double MPI_Wtime(void);
#define __CUDALINT_MPI(name) int MPI_##name __CUDALINT_ANY;
__CUDALINT_MPI(Init) __CUDALINT_MPI(Init_thread) __CUDALINT_MPI(Initialized)
__CUDALINT_MPI(Finalize) __CUDALINT_MPI(Finalized) __CUDALINT_MPI(Abort)
__CUDALINT_MPI(Get_processor_name) __CUDALINT_MPI(Get_count) __CUDALINT_MPI(Error_string)
__CUDALINT_MPI(Comm_rank) __CUDALINT_MPI(Comm_size) __CUDALINT_MPI(Comm_split)
__CUDALINT_MPI(Comm_split_type) __CUDALINT_MPI(Comm_dup) __CUDALINT_MPI(Comm_free)
__CUDALINT_MPI(Comm_create) __CUDALINT_MPI(Comm_group) __CUDALINT_MPI(Comm_set_errhandler)
__CUDALINT_MPI(Group_incl) __CUDALINT_MPI(Group_free) __CUDALINT_MPI(Cart_create)
__CUDALINT_MPI(Cart_coords) __CUDALINT_MPI(Cart_rank) __CUDALINT_MPI(Cart_shift)
__CUDALINT_MPI(Cart_get) __CUDALINT_MPI(Cart_sub) __CUDALINT_MPI(Dims_create) __CUDALINT_MPI(Send)
__CUDALINT_MPI(Ssend) __CUDALINT_MPI(Recv) __CUDALINT_MPI(Isend) __CUDALINT_MPI(Issend)
__CUDALINT_MPI(Irecv) __CUDALINT_MPI(Sendrecv) __CUDALINT_MPI(Sendrecv_replace)
__CUDALINT_MPI(Send_init) __CUDALINT_MPI(Recv_init) __CUDALINT_MPI(Start) __CUDALINT_MPI(Startall)
__CUDALINT_MPI(Probe) __CUDALINT_MPI(Iprobe) __CUDALINT_MPI(Wait) __CUDALINT_MPI(Waitall)
__CUDALINT_MPI(Waitany) __CUDALINT_MPI(Test) __CUDALINT_MPI(Testall) __CUDALINT_MPI(Testany)
__CUDALINT_MPI(Request_free) __CUDALINT_MPI(Barrier) __CUDALINT_MPI(Bcast) __CUDALINT_MPI(Ibcast)
__CUDALINT_MPI(Reduce) __CUDALINT_MPI(Ireduce) __CUDALINT_MPI(Allreduce)
__CUDALINT_MPI(Iallreduce) __CUDALINT_MPI(Reduce_scatter) __CUDALINT_MPI(Scan)
__CUDALINT_MPI(Exscan) __CUDALINT_MPI(Gather) __CUDALINT_MPI(Gatherv) __CUDALINT_MPI(Allgather)
__CUDALINT_MPI(Allgatherv) __CUDALINT_MPI(Scatter) __CUDALINT_MPI(Scatterv)
__CUDALINT_MPI(Alltoall) __CUDALINT_MPI(Alltoallv) __CUDALINT_MPI(Ialltoall)
__CUDALINT_MPI(Type_contiguous) __CUDALINT_MPI(Type_vector) __CUDALINT_MPI(Type_create_struct)
__CUDALINT_MPI(Type_create_subarray) __CUDALINT_MPI(Type_commit) __CUDALINT_MPI(Type_free)
__CUDALINT_MPI(Type_size) __CUDALINT_MPI(Op_create) __CUDALINT_MPI(Op_free)
__CUDALINT_MPI(Info_create) __CUDALINT_MPI(Info_set) __CUDALINT_MPI(Info_free)
#ifdef __cplusplus
}
#endif

#endif
