#include "lint/cuda/torch_api.h"

#include <glib.h>
#include <string.h>

static const TorchModel models[] = {
    {" options device dtype type scalar_type scalarType toScalarType device_type device_of "
     "memory_format layout requires_grad fromScalarType typeMetaToScalarType "
     "scalarTypeToTypeMeta operator TensorOptions ",
     TORCH_GET_OPTIONS, 0},
    {" get_device get_device_index device_index index ", TORCH_GET_INDEX, 0},
    {" element_size itemsize elementSize ", TORCH_GET_ELEMENT_SIZE, 0},
    {" is_cpu ", TORCH_IS_ON, TORCH_CPU},
    {" is_cuda ", TORCH_IS_ON, TORCH_CUDA},
    {" is_privateuseone ", TORCH_IS_ON, TORCH_PRIVATE_USE},
    {" operator== equals ", TORCH_EQUAL, 0},
    {" operator!= ", TORCH_EQUAL, 1},
    {" pinned_memory ", TORCH_SET_PINNED, 0},

    {" is_floating_point is_complex is_signed is_sparse is_quantized is_pinned is_leaf is_same "
     "is_alias_of is_hip is_xpu is_mps is_xla is_meta has_storage storage_offset "
     "suggest_memory_format canUse32BitIndexMath use_count toString record_stream byte_offset ",
     TORCH_QUERY, 0},
    {" defined ", TORCH_DEFINED, 0},
    {" dim ndim ndimension ", TORCH_RANK, 0},
    {" numel sym_numel ", TORCH_COUNT, 0},
    {" nbytes ", TORCH_BYTES, 0},
    {" size sym_size ", TORCH_SIZE, 0},
    {" sizes sym_sizes shape ", TORCH_SIZES, 0},
    {" stride sym_stride ", TORCH_STRIDE, 0},
    {" strides sym_strides ", TORCH_STRIDES, 0},
    {" is_same_size ", TORCH_SAME_SIZE, 0},
    {" is_contiguous IsContiguous ", TORCH_IS_CONTIGUOUS, 0},
    {" is_non_overlapping_and_dense ", TORCH_IS_DENSE, 0},
    {" TensorArg ", TORCH_NAME_ARGUMENT, 0},
    {" checkContiguous checkSameSize checkDim checkNumel checkSize ", TORCH_REQUIRE, 0},
    // The shapes of their results depend on the data.
    {" nonzero argwhere masked_select unique _unique _unique2 unique_dim unique_consecutive "
     "bincount repeat_interleave index index_put_ ",
     TORCH_WAIT, 0},
    {" copy_ ", TORCH_COPY_INTO, 0},
    {" data_ptr mutable_data_ptr const_data_ptr data ", TORCH_POINTER, 0},
    {" accessor packed_accessor packed_accessor32 packed_accessor64 generic_packed_accessor ",
     TORCH_MAKE_ACCESSOR, 0},
    {" getTensorInfo ", TORCH_MAKE_INFO, 0},
    {" reset ", TORCH_RESET, 0},

    {" empty empty_like new_empty empty_symint FromEnvAlloc ", TORCH_MAKE, 1},
    {" zeros zeros_like new_zeros ones ones_like new_ones full full_like new_full rand rand_like "
     "randn randn_like randint ",
     TORCH_MAKE, 0},
    {" arange linspace eye randperm scalar_tensor tensor empty_strided ", TORCH_MAKE_UNSIZED, 0},
    {" from_blob ", TORCH_FROM_BLOB, 0},
    {" clone ", TORCH_CLONE, 0},
    {" contiguous ", TORCH_CONTIGUOUS, 0},
    {" to toType type_as ", TORCH_CONVERT, 0},
    {" cpu ", TORCH_MOVE_TO, TORCH_CPU},
    {" cuda ", TORCH_MOVE_TO, TORCH_CUDA},
    {" pin_memory ", TORCH_PIN, 0},
    {" resize_ resize_as_ set_ ", TORCH_RESIZE, 0},

    {" detach ", TORCH_ALIAS, 0},
    {" view view_as reshape reshape_as ", TORCH_RESHAPE, 0},
    {" flatten ", TORCH_FLATTEN, 0},
    {" squeeze ", TORCH_SQUEEZE, 0},
    {" squeeze_ ", TORCH_SQUEEZE, 1},
    {" unsqueeze ", TORCH_UNSQUEEZE, 0},
    {" unsqueeze_ ", TORCH_UNSQUEEZE, 1},
    {" transpose t ", TORCH_TRANSPOSE, 0},
    {" transpose_ t_ ", TORCH_TRANSPOSE, 1},
    {" permute ", TORCH_PERMUTE, 0},
    {" expand expand_as ", TORCH_EXPAND, 0},
    {" select operator[] ", TORCH_SELECT, 0},
    {" narrow ", TORCH_NARROW, 0},
    {" slice ", TORCH_SLICE, 0},

    {" getCurrentCUDAStream THCState_getCurrentStream TVMFFIEnvGetStream ", TORCH_CURRENT_STREAM,
     0},
    {" aoti_torch_get_current_cuda_stream ", TORCH_RAW_CURRENT_STREAM, 0},
    {" getDefaultCUDAStream ", TORCH_DEFAULT_STREAM, 0},
    {" getStreamFromPool ", TORCH_POOL_STREAM, 0},
    {" getStreamFromExternal ", TORCH_EXTERNAL_STREAM, 0},
    {" setCurrentCUDAStream ", TORCH_SET_STREAM, 0},
    {" current_device getCurrentDeviceIndex ", TORCH_CURRENT_DEVICE, 0},
    {" set_device SetDevice MaybeSetDevice ExchangeDevice MaybeExchangeDevice ", TORCH_SET_DEVICE,
     0},
    {" synchronize device_synchronize stream_synchronize ", TORCH_SYNCHRONIZE, 0},
};

// The bases of PyTorch's own headers are here too.
static const char *const classes[] = {
    [TORCH_TENSOR] = " Tensor TensorBase TensorView ",
    [TORCH_LIST] = " ArrayRef HeaderOnlyArrayRef ",
    [TORCH_OPTIONS] = " TensorOptions DeprecatedTypeProperties ",
    [TORCH_DEVICE] = " Device ",
    [TORCH_TYPE_META] = " TypeMeta ",
    [TORCH_ACCESSOR] = " TensorAccessor TensorAccessorBase ",
    [TORCH_PACKED_ACCESSOR] = " GenericPackedTensorAccessor GenericPackedTensorAccessorBase ",
    [TORCH_STREAM] = " CUDAStream Stream ",
    [TORCH_EVENT] = " CUDAEvent ",
    [TORCH_GUARD] = (" CUDAGuard OptionalCUDAGuard DeviceGuard OptionalDeviceGuard StreamGuard "
                     "CUDAStreamGuard OptionalCUDAStreamGuard CUDADeviceGuard "),
    [TORCH_RANGE] = " integer_range ",
};

static bool is_listed(const char *name, const char *list) {
    size_t length = strlen(name);
    for (const char *at = strstr(list + 1, name); at && length; at = strstr(at + 1, name))
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

const TorchIntrinsic *torch_intrinsic(const char *name) {
    // From ATen/cuda/Atomic.cuh, DeviceUtils.cuh and native/cuda/KernelUtils.cuh.
    static const TorchIntrinsic rows[] = {
        {"gpuAtomicAdd", "atomicAdd", "01", false},
        {"gpuAtomicAddNoReturn", "atomicAdd", "01", false},
        {"gpuAtomicMul", "atomicMul", "01", false},
        {"gpuAtomicMax", "atomicMax", "01", false},
        {"gpuAtomicMin", "atomicMin", "01", false},
        {"at::native::fastAtomicAdd", "atomicAdd", "03", true},
        {"WARP_BALLOT", "__ballot_sync", "10", false},
        {"WARP_SHFL", "__shfl_sync", "3012", false},
        {"WARP_SHFL_XOR", "__shfl_xor_sync", "3012", false},
        {"WARP_SHFL_UP", "__shfl_up_sync", "3012", false},
        {"WARP_SHFL_DOWN", "__shfl_down_sync", "3012", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_str_equal(rows[i].name, name))
            return &rows[i];
    return NULL;
}

bool is_torch_name(const char *name) {
    static const char *const prefixes[] = {"at::",        "c10::",     "torch::",    "caffe2::",
                                           "aoti_torch_", "THCState_", "tvm::ffi::", "TVMFFIEnv"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(name, prefixes[i]))
            return true;
    return false;
}

bool is_torch_binder(const char *name) {
    return g_str_has_prefix(name, "pybind11::") || g_str_has_prefix(name, "torch::Library::") ||
           g_str_has_prefix(name, "torch::class_::") ||
           g_str_has_prefix(name, "c10::RegisterOperators::");
}

TorchClass torch_class(const char *name) {
    const char *last = name && is_torch_name(name) ? strrchr(name, ':') : NULL;
    for (size_t i = TORCH_TENSOR; last && i < G_N_ELEMENTS(classes); i++)
        if (is_listed(last + 1, classes[i]))
            return (TorchClass)i;
    return TORCH_OTHER_CLASS;
}

const TorchModel *torch_model(const char *name) {
    static const TorchModel other = {"", TORCH_OPERATION, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
        if (is_listed(name, models[i].names))
            return &models[i];
    return &other;
}

bool torch_reaches_cuda(const char *name) {
    const char *separator = strrchr(name, ':');
    TorchEffect effect = torch_model(separator ? separator + 1 : name)->effect;
    if (effect == TORCH_POINTER || effect == TORCH_MAKE_ACCESSOR)
        return strstr(name, "::Tensor::") || strstr(name, "::TensorBase::") ||
               strstr(name, "::TensorView::");
    return torch_is_about_streams(effect);
}

int64_t torch_element_size(int64_t type) {
    // From Byte to UInt64. The later types are a byte or less.
    static const int8_t sizes[] = {1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 16, 1, 1, 1, 4,
                                   2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1,  1, 2, 4, 8};
    enum { BCOMPLEX32 = 46 };
    if (type < 0 || type >= TORCH_TYPE_COUNT)
        return 0;
    return type < (int64_t)G_N_ELEMENTS(sizes) ? sizes[type] : type == BCOMPLEX32 ? 4 : 1;
}
