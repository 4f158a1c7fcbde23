void mark_invalid(unsigned short *ids, int count) { cudaMemset(ids, 0xFFFFu, count * sizeof(*ids)); }
