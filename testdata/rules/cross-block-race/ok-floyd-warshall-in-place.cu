// The pivot's row and column are read by all, but never improve, so they are never written.
__global__ void relax(int *distance, int n, int pivot) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y;
    if (j >= n)
        return;
    int through = distance[i * n + pivot] + distance[pivot * n + j];
    if (through < distance[i * n + j])
        distance[i * n + j] = through;
}
void run(int *distance) {
    for (int pivot = 0; pivot < 300; pivot++)
        relax<<<dim3(5, 300), 64>>>(distance, 300, pivot);
}
