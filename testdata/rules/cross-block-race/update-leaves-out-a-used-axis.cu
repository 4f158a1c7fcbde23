__global__ void count_tokens(const int *tokens, int *lengths) {
    if (threadIdx.x == 0 && tokens[blockIdx.x * gridDim.y + blockIdx.y] != 0)
        lengths[blockIdx.x] += 1; // want cross-block-race
}

void count(const int *tokens, int *lengths, int sentences, int longest) {
    count_tokens<<<dim3(sentences, longest), 32>>>(tokens, lengths);
}
