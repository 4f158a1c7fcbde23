// flags: --disable=incomplete-analysis
// The class's own size is not known, since one of its members has a type from an absent header.
#include <absent/image.h>
struct Table { long entries[400]; };
struct Pipeline {
    absent::Image image;
    Table first, second;
    void upload(Table *to) { cudaMemcpy(to, &second, sizeof(Table), cudaMemcpyHostToDevice); }
};
int main() {
    Pipeline pipeline;
    Table *table;
    cudaMalloc(&table, sizeof(Table));
    pipeline.upload(table);
}
