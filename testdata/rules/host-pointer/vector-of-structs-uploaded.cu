// A vector of views is uploaded, and each still points to the host.
#include <vector>
struct View { const int *items; int count; };
__global__ void firsts(const View *views, int *out) { out[threadIdx.x] = views[threadIdx.x].items[0]; }
void run(int *out) {
    std::vector<int> items(64, 1);
    std::vector<View> views;
    for (int k = 0; k < 4; k++)
        views.push_back({items.data() + 16 * k, 16});
    View *uploaded;
    cudaMalloc(&uploaded, views.size() * sizeof(View));
    cudaMemcpy(uploaded, views.data(), views.size() * sizeof(View), cudaMemcpyHostToDevice);
    firsts<<<1, 4>>>(uploaded, out); // want host-pointer
}
