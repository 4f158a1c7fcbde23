struct Blob {
    int count() const;
    int extent(int axis) const;
    float *data();
    void grow();
};

__global__ void scale(float *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] *= 2;
}

void scale_all(Blob &blob) {
    scale<<<blob.count() / 256, 256>>>(blob.data(), blob.count()); // want launch-config
}

void scale_plane(const Blob &blob, float *plane) {
    int blocks = blob.extent(0) * blob.extent(1) / 256;
    scale<<<blocks, 256>>>(plane, blob.extent(0) * blob.extent(1)); // want launch-config
}

// The two counts need not be equal.
void scale_grown(Blob &blob) {
    int blocks = blob.count() / 256;
    blob.grow();
    scale<<<blocks, 256>>>(blob.data(), blob.count());
}
