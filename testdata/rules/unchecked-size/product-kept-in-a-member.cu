// flags: --enable=unchecked-size
__global__ void count_pairs(long long pairs) {}

class Schedule {
    int groups, pairs;

public:
    void set_atoms(int atoms) {
        groups = (atoms + 31) / 32;
        pairs = groups * (groups + 1) / 2;
    }
    void run() const;
};

void Schedule::run() const { count_pairs<<<1024, 256>>>(pairs); } // want unchecked-size
