// The points at one geodesic distance round a latitude and longitude, one for each degree of
// bearing. Angles are in radians.
#include "../../check.h"

const int BEARINGS = 360;
const float EARTH_KM = 6371, DEGREE = 0.017453293f;

typedef float2 Place;

__global__ void circle(Place centre, float arc, float2 *points) {
    float latitude = centre.x, longitude = centre.y, bearing = threadIdx.x * DEGREE;
    float sine = sinf(latitude) * cosf(arc) + cosf(latitude) * sinf(arc) * cosf(bearing);
    float east = sinf(bearing) * sinf(arc) * cosf(latitude);
    float north = cosf(arc) - sinf(latitude) * sine;
    points[threadIdx.x] = make_float2(asinf(sine), longitude + atan2f(east, north));
}

static double haversine_km(Place from, float2 to) {
    double along = sin((to.x - from.x) / 2), across = sin((to.y - from.y) / 2);
    return 2 * EARTH_KM * asin(sqrt(along * along + cos(from.x) * cos(to.x) * across * across));
}

int main() {
    const float radius_km = 500;
    Place centre;
    centre.x = 48.8566 * DEGREE;
    centre.y = 2.3522 * DEGREE;

    float2 ring[BEARINGS], *points;
    CHECK(cudaMalloc(&points, sizeof ring));
    circle<<<1, BEARINGS>>>(centre, radius_km / EARTH_KM, points);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(ring, points, sizeof ring, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(points));

    float got[BEARINGS], want[BEARINGS];
    for (int i = 0; i < BEARINGS; i++) {
        got[i] = haversine_km(centre, ring[i]);
        want[i] = radius_km;
    }
    return compare(got, want, BEARINGS, 0.05);
}
