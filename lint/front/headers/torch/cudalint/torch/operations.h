// The operations on tensors that have no model of their own, as lists for other headers to expand.
#pragma once

// Each is a function and a method, with forms that end in `_` and `_out`.
#define __CUDALINT_TORCH_UPDATING(X)                                                               \
    X(abs) X(acos) X(add) X(addbmm) X(addcdiv) X(addcmul) X(addmm) X(addmv) X(asin) X(atan)        \
    X(atan2) X(baddbmm) X(bernoulli) X(bitwise_and) X(bitwise_left_shift) X(bitwise_not)           \
    X(bitwise_or) X(bitwise_right_shift) X(bitwise_xor) X(ceil) X(clamp) X(clamp_max) X(clamp_min) \
    X(clip) X(cos) X(cosh) X(cumprod) X(cumsum) X(div) X(eq) X(erf) X(exp) X(exp2) X(expm1)        \
    X(floor) X(floor_divide) X(fmod) X(ge) X(gt) X(index_add) X(index_copy) X(index_fill)          \
    X(index_put) X(le) X(lerp) X(log) X(log10) X(log1p) X(log2) X(logical_and) X(logical_not)      \
    X(logical_or) X(logical_xor) X(lt) X(masked_fill) X(masked_scatter) X(mul) X(nan_to_num) X(ne) \
    X(neg) X(normal) X(pow) X(put) X(reciprocal) X(relu) X(remainder) X(round) X(rsqrt) X(scatter) \
    X(scatter_add) X(scatter_reduce) X(sigmoid) X(sign) X(sin) X(sinh) X(sqrt) X(square) X(sub)    \
    X(tan) X(tanh) X(tril) X(triu) X(true_divide) X(trunc) X(uniform) X(random) X(exponential)     \
    X(bmm) X(mm) X(mv) X(matmul) X(sum) X(mean) X(gather) X(index_select) X(fill_diagonal)
// Each is a function and a method.
#define __CUDALINT_TORCH_PLAIN(X)                                                                  \
    X(all) X(amax) X(amin) X(any) X(argmax) X(argmin) X(argsort) X(as_strided) X(bincount)         \
    X(broadcast_to) X(bucketize) X(cdist) X(coalesce) X(conj) X(constant_pad_nd) X(conv1d)         \
    X(conv2d) X(conv3d) X(count_nonzero) X(cross) X(det) X(diag) X(diag_embed) X(diagonal) X(diff) \
    X(dot) X(dropout) X(elu) X(embedding) X(flip) X(gelu) X(histc) X(imag) X(index) X(inverse)     \
    X(isclose) X(isfinite) X(isinf) X(isnan) X(layer_norm) X(leaky_relu) X(linalg_cross)           \
    X(linalg_inv) X(linalg_norm) X(linalg_vector_norm) X(linear) X(log_softmax) X(logsumexp)       \
    X(masked_select) X(maximum) X(minimum) X(movedim) X(mT) X(multinomial) X(nansum) X(nonzero)    \
    X(norm) X(one_hot) X(outer) X(pad) X(prod) X(real) X(repeat) X(repeat_interleave) X(roll)      \
    X(searchsorted) X(silu) X(softmax) X(softplus) X(sum_to_size) X(take) X(take_along_dim)        \
    X(tile) X(to_dense) X(to_sparse) X(trace) X(unflatten) X(unfold) X(var) X(view_as_complex)     \
    X(view_as_real) X(where) X(indices) X(values) X(_indices) X(_values) X(crow_indices)           \
    X(col_indices)
#define __CUDALINT_TORCH_PAIRED(X)                                                                 \
    X(aminmax) X(cummax) X(cummin) X(kthvalue) X(mode) X(sort) X(topk) X(_unique) X(var_mean)
#define __CUDALINT_TORCH_SPLITTING(X)                                                              \
    X(chunk) X(split) X(split_with_sizes) X(tensor_split) X(unbind)

#define __CUDALINT_TORCH_ANY                                                                       \
    ::at::Argument = {}, ::at::Argument = {}, ::at::Argument = {}, ::at::Argument = {},            \
        ::at::Argument = {}, ::at::Argument = {}
