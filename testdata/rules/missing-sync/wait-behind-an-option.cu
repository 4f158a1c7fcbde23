__global__ void answer(int *out) { *out = 42; }

int only_when_verbose(int *out, bool is_verbose) {
    answer<<<1, 1>>>(out);
    if (is_verbose)
        cudaDeviceSynchronize();
    return *out; // want missing-sync
}

int read_only_then(int *out, bool is_wanted) {
    answer<<<1, 1>>>(out);
    if (is_wanted)
        cudaDeviceSynchronize();
    return is_wanted ? *out : 0;
}

int one_way_or_another(int *out, bool is_whole) {
    answer<<<1, 1>>>(out);
    if (is_whole)
        cudaDeviceSynchronize();
    else
        cudaStreamSynchronize(0);
    return *out;
}
