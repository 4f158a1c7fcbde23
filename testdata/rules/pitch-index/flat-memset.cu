// A flat memset of width times height leaves the last rows dirty.
struct Image {
    int *cells;
    size_t pitch;
    Image(int width, int height) {
        cudaMallocPitch(&cells, &pitch, width * sizeof(int), height);
        cudaMemset(cells, 0, width * height * sizeof(int)); // want pitch-index
    }
};
int main() { Image image(100, 60); }
