// A 3-D copy describes the device side with the dense row size.
void upload(float *host) {
    cudaExtent extent = make_cudaExtent(50 * sizeof(float), 20, 10);
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, extent);
    cudaMemcpy3DParms copy = {0};
    copy.srcPtr = make_cudaPitchedPtr(host, 50 * sizeof(float), 50, 20);
    copy.dstPtr = make_cudaPitchedPtr(volume.ptr, 50 * sizeof(float), 50, 20);
    copy.extent = extent;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy); // want pitch-index
}
