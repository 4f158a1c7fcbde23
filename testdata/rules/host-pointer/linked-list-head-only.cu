// Only the head of a list is copied.
struct Node { int value; Node *next; };
__global__ void total(const Node *node, int *out) {
    int sum = 0;
    for (; node; node = node->next)
        sum += node->value;
    *out = sum;
}
void run(int *out) {
    Node *head = nullptr, *uploaded;
    for (int k = 0; k < 10; k++)
        head = new Node{k, head};
    cudaMalloc(&uploaded, sizeof(Node));
    cudaMemcpy(uploaded, head, sizeof(Node), cudaMemcpyHostToDevice);
    total<<<1, 1>>>(uploaded, out); // want host-pointer
}
