static float host[8][8][64];

static cudaMemcpy3DParms four_slices(cudaPitchedPtr volume, int first) {
    cudaMemcpy3DParms box = {};
    box.srcPtr = make_cudaPitchedPtr(host, 256, 64, 8);
    box.dstPtr = volume;
    box.dstPos = make_cudaPos(0, 0, first);
    box.extent = make_cudaExtent(256, 8, 4);
    box.kind = cudaMemcpyHostToDevice;
    return box;
}

int main() {
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(256, 8, 8));
    cudaMemcpy3DParms fits = four_slices(volume, 4), overruns = four_slices(volume, 5);
    cudaMemcpy3D(&fits);
    cudaMemcpy3D(&overruns); // want memcpy-mismatch

    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 256, 16);
    cudaMemcpy2D(image, pitch, host, 256, 256, 16, cudaMemcpyHostToDevice);
    cudaMemcpy2D(image, pitch, host, 256, 256, 17, cudaMemcpyHostToDevice); // want memcpy-mismatch
}
