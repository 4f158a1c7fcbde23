#include "third_party/glm/glm/gtc/type_ptr.hpp"
#include <glm/glm.hpp>

__global__ void turn(glm::vec3 *points, const float *axes, glm::mat3 rotation, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    glm::vec3 axis = glm::make_vec3(axes + 3 * i); // want out-of-bounds
    if (i < n)
        points[i] = glm::normalize(rotation * glm::cross(points[i], axis));
}

__global__ void total(const glm::vec3 *points, glm::vec3 *sum) {
    *sum += points[threadIdx.x]; // want in-block-race
}

__global__ void clearComponents(glm::vec4 *colours) {
    glm::ivec2 at(blockIdx.x, threadIdx.x);
    colours[at.x][at.y] = 0;
}

void run(glm::vec3 *points, const float *axes, glm::vec3 *sum, glm::vec4 *colours, int n) {
    turn<<<(n + 127) / 128, 128>>>(points, axes, glm::mat3(1.0f), n);
    total<<<1, 64>>>(points, sum);
    clearComponents<<<8, 4>>>(colours);
}
