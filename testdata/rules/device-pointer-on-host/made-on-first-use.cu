#include <string.h>
#include <vector>

class Sheet {
    float *card_ = nullptr;
    int cells_;

  public:
    explicit Sheet(int cells) : cells_(cells) {}
    int cells() const { return cells_; }
    float *on_card() {
        if (!card_)
            cudaMalloc(&card_, cells_ * sizeof(float));
        return card_;
    }
};

void blank_host(float *p, int n) { memset(p, 0, n * sizeof(float)); } // want device-pointer-on-host
void blank_card(float *p, int n) { cudaMemset(p, 0, n * sizeof(float)); }

void blank_unused(const std::vector<Sheet *> &sheets, const std::vector<int> &uses) {
    for (size_t s = 0; s < sheets.size(); s++)
        if (uses[s] == 0)
            blank_host(sheets[s]->on_card(), sheets[s]->cells());
}
