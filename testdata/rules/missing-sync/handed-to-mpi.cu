// MPI takes device pointers, and knows nothing of streams.
extern "C" int MPI_Isend(const void *, int, int type, int peer, int tag, int group, int *request);
extern "C" int MPI_Comm_rank(int group, int *rank);
__global__ void pack(float *edge, const float *field) { edge[threadIdx.x] = field[threadIdx.x * 64]; }

void send(const float *field, int *request) {
    float *edge;
    int rank;
    cudaMalloc(&edge, 256);
    pack<<<1, 64>>>(edge, field);
    MPI_Comm_rank(0, &rank);
    MPI_Isend(edge, 64, 0, rank + 1, 0, 0, request); // want missing-sync
}

void send_rightly(float *edge, const float *field, int *request) {
    pack<<<1, 64>>>(edge, field);
    cudaDeviceSynchronize();
    MPI_Isend(edge, 64, 0, 1, 0, 0, request);
}
