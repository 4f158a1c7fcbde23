// The framework's absent macro would have made the instances.
#include <framework/dispatch.h>
#include "kernels.cuh"
void run(Tensor in, Tensor out) {
    DISPATCH_FLOATS(in.type(), [&] { total<scalar><<<8, 64>>>(in.data<scalar>(), out.data<scalar>()); }); // want incomplete-analysis
}
