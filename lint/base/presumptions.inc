// Every presumption that keeps cudalint silent: its constant, its name, what is presumed, and what
// would settle it. testdata/presumptions/NAME holds a correct program that needs it and a faulty
// one that it hides. A place that needs several is listed under the last.

// Sizes and shapes.
PRESUMPTION(SAMPLED_SIZES, "sampled-sizes",
            "what is safe at the sizes that were tried is safe at the others",
            "test the index against the size that the buffer was made with")
PRESUMPTION(USUAL_SHAPE, "usual-shape",
            "a grid or a block that is not in sight suits the kernel",
            "lint the launch too, or give `--grid` and `--block`")

// Bounds.
PRESUMPTION(CALLERS_BUFFER, "callers-buffer",
            "memory from unseen code is as large as the threads within the sizes need",
            "lint the code that allocates it too")
PRESUMPTION(FRIENDLY_NUMBERS, "friendly-numbers",
            "strides, offsets and bounds from unseen code fit the buffer and keep threads apart",
            "lint the caller too, or check the number on the host")
PRESUMPTION(INDEX_TABLE, "index-table",
            "an index or a bound that is loaded from memory is in range, and does not repeat",
            "test the index against the size, and update the element with an atomic")

// Races.

// Memory that is not written.

// The host.
