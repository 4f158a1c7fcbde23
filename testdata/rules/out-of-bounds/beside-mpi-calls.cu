// Where MPI is absent, its stand-in keeps the class and the template readable.
#include <mpi.h>

template <class T> __global__ void fill(T *cells) {
    cells[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

template <class T> struct Domain {
    MPI_Comm world = MPI_COMM_WORLD;
    void run() {
        T *cells;
        cudaMalloc(&cells, 1000 * sizeof(T));
        fill<<<4, 256>>>(cells);
        cudaDeviceSynchronize();
        MPI_Allreduce(MPI_IN_PLACE, cells, 1000, MPI_FLOAT, MPI_SUM, world);
    }
};

int main() { Domain<float>().run(); }
