// Every presumption that keeps cudalint silent: its constant, its name, what is presumed, and what
// would settle it. testdata/presumptions/NAME holds a correct program that needs it and a faulty
// one that it hides. A place that needs several is listed under the last.

// Sizes and shapes.
PRESUMPTION(SAMPLED_SIZES, "sampled-sizes",
            "what is safe at the sizes that were tried is safe at the others",
            "test the index against the size that the buffer was made with")
PRESUMPTION(USUAL_SHAPE, "usual-shape",
            "a grid or a block size that is not known suits the kernel",
            "lint the launch too, or give `--grid` and `--block`")
PRESUMPTION(FITTED_BLOCK, "fitted-block",
            "three or more unknowns that make up a block's size were fitted to the work by the caller",
            "pass the block's size as one number, or lint the caller too")
PRESUMPTION(USUAL_MEMBERS, "usual-members",
            "a size that a class keeps is at least 8, where only a smaller one takes a branch",
            "lint the code that sets the member too")
PRESUMPTION(STEADY_GETTERS, "steady-getters",
            "an unseen function that is given a const object returns the same integer until that "
            "object changes",
            "call it once and keep the result, or lint the file that defines it too")
PRESUMPTION(WHOLE_VECTORS, "whole-vectors",
            "a kernel that takes several items in each thread, and tests only the first, gets whole "
            "multiples",
            "check on the host that the size is a multiple, or round the count of vectors up")
PRESUMPTION(LIKE_INSTANCES, "like-instances",
            "once a template has had its share of work, an instance with the same statements and "
            "block as one that was walked is as safe",
            "raise `budget` in the settings")
PRESUMPTION(MADE_UP_INSTANCE, "made-up-instance",
            "a template that nothing instantiates is as safe in its real instances as in one with "
            "made-up arguments",
            "name the real ones under `instances` in the settings")
PRESUMPTION(LIKE_CALLS, "like-calls",
            "in a very long kernel, a long function that touches only the thread's own variables "
            "is as safe in its later calls as in those that were walked",
            "call it from a shorter kernel too")
PRESUMPTION(REST_ELSEWHERE, "rest-elsewhere",
            "a host that works out the remainder, or launches again, covers what a grid leaves out",
            "round the grid up, and add a bounds check")

PRESUMPTION(ASSERTIONS, "assertions",
            "what an `assert` states holds in a release build too, which does not test it",
            "test it with an `if`, or with a check that every build keeps")

// Bounds.
PRESUMPTION(CALLERS_BUFFER, "callers-buffer",
            "a buffer from an unseen caller is large enough for the sizes that come with it",
            "lint the code that allocates it too")
PRESUMPTION(FRIENDLY_NUMBERS, "friendly-numbers",
            "strides, offsets and bounds from unseen code fit the buffer and keep threads apart",
            "lint the caller too, or check the number on the host")
PRESUMPTION(PADDED_ROWS, "padded-rows",
            "rows with a leading dimension of their own have room for a grid's spare threads",
            "check the column against the row's length")
PRESUMPTION(FILLED_TAIL, "filled-tail",
            "a buffer whose tail the spare threads fill on purpose has been padded for them",
            "lint the code that allocates it too")
PRESUMPTION(WHOLE_TILES, "whole-tiles",
            "a kernel that tiles with CuTe and predicates nothing gets sizes that its tiles divide",
            "check the sizes on the host, or predicate the copies")
PRESUMPTION(INDEX_TABLE, "index-table",
            "an index or a bound that is loaded from memory is in range, and does not repeat",
            "check the index against the size; if it can repeat, update the element with an atomic")
PRESUMPTION(MARKER_IN_FLAG, "marker-in-flag",
            "a flag that a loop keeps, and that starts from a test of a loaded index, still rules out "
            "the marker after the loop",
            "test the index itself before the access")
PRESUMPTION(UNMARKED_COUNTS, "unmarked-counts",
            "what an atomic returns is a count, and never a marker such as -1 that it is compared with",
            "test the count before the access")

// Alignment.
PRESUMPTION(ALIGNED_NUMBERS, "aligned-numbers",
            "a stride or an offset that is not known keeps a wide access aligned",
            "check that it is a multiple of the vector's length")

// Races.
PRESUMPTION(FIRST_PASSES, "first-passes",
            "a loop with no known end that does not race in its first iterations never does",
            "lint the code that sets the loop's bound too")
PRESUMPTION(SAME_VALUE, "same-value",
            "threads that store the result of the same load or reduction store the same value",
            "let one thread store it, and put a barrier before the reads")
PRESUMPTION(UNUSED_VALUE, "unused-value",
            "a read that is clamped to an edge, or a store that nothing reads, affects no result",
            "let only the element's own thread make the access")
PRESUMPTION(DATA_DECIDES, "data-decides",
            "accesses that would collide only for some data never do, or are meant to",
            "enable `possible-race`")
PRESUMPTION(READ_BEFORE_EXCHANGE, "read-before-exchange",
            "a lane has finished its reads when it takes part in a shuffle or a vote",
            "call __syncwarp() before the store")
PRESUMPTION(WHOLE_GROUPS, "whole-groups",
            "threads that must meet go the same way at a test of an unknown, or meet in the other arm",
            "move the barrier out of the branch")
PRESUMPTION(BARRIER_COUNTS, "barrier-counts",
            "a barrier under a test of an unknown, or in a loop of unknown length, is reached",
            "move the barrier out of the test")
PRESUMPTION(POSSIBLE_BARRIER, "possible-barrier",
            "a call that may hold a barrier orders the accesses on its two sides",
            "lint the function's body too, or name it under `barriers` in the settings")
PRESUMPTION(ONE_SCHEDULE, "one-schedule",
            "a pipeline or a hand-off that is in order in the blocks and iterations that were run "
            "is in order in the others",
            "test it on a GPU at other sizes too")
PRESUMPTION(PICKED_OFFSETS, "picked-offsets",
            "an index that leaves its shared array, at the numbers that a schedule picks, does not "
            "at the real ones",
            "lint the launch too, or test the index against the array's length")

// Memory that is not written.
PRESUMPTION(SOME_PATH_SETS, "some-path-sets",
            "a local that is left unset only by an unlisted mode, by two tests together or by a "
            "failure of unseen code is set",
            "initialise it where it is declared")
PRESUMPTION(MOVED_GARBAGE, "moved-garbage",
            "unwritten shared memory that is only moved, or that gets only to threads that then "
            "store nothing, affects no result",
            "write every element that is read")
PRESUMPTION(FIRST_PASS_FLAG, "first-pass-flag",
            "a value that the whole block loads keeps a read of shared memory from coming before "
            "the first write",
            "write the memory before the loop")
PRESUMPTION(ABSENT_LANES_ADD_ZERO, "absent-lanes-add-zero",
            "a shuffle from a lane that takes no part gives zero, where that is only added to a sum",
            "let whole warps take part, with zero in the spare lanes")

// The host.
PRESUMPTION(UNSEEN_CODE, "unseen-code",
            "a call whose body was not seen waits for the GPU, and fills what it is given",
            "lint the file that defines it too")
PRESUMPTION(UNKNOWN_STREAM, "unknown-stream",
            "a stream or an event that cannot be told from the others orders all work",
            "lint the code that makes it too")
PRESUMPTION(BLOCKING_GLOBAL, "blocking-global",
            "a stream in a global, whose creation is out of sight, is ordered with the default stream",
            "pass the stream to all the work that shares its memory")
PRESUMPTION(HOST_SIGNAL, "host-signal",
            "a host that polls, or queues a callback, goes on only once the work is done",
            "wait with cudaStreamSynchronize or cudaEventSynchronize")
PRESUMPTION(HAND_OFF, "hand-off",
            "kernels in two streams that signal through memory wait for each other there",
            "order the two launches with an event")
PRESUMPTION(UPLOAD_ENDS, "upload-ends",
            "cudaMemcpy from pageable memory has ended once the host has waited for a later kernel",
            "queue the copy in the stream that uses it")
PRESUMPTION(UNKNOWN_TEST, "unknown-test",
            "a fault that depends on a test of a value from unseen code does not happen",
            "lint the code that gives the value too")
PRESUMPTION(PAGEABLE_ACCESS, "pageable-access",
            "a program that asks whether the GPU reads pageable memory uses it only where it does",
            "allocate the memory with cudaMallocManaged")
PRESUMPTION(DEVICE_METHODS, "device-methods",
            "a `__host__ __device__` method that no host code in sight calls uses its object's "
            "device memory only on the device",
            "mark it `__device__` alone, or lint the code that calls it too")
PRESUMPTION(ONE_GPU, "one-gpu", "the tensors of one call are all on the GPU that its device guard selects",
            "check that their devices are equal, with TORCH_CHECK")
PRESUMPTION(OPTED_IN, "opted-in",
            "code that is handed a kernel, or that opts it in elsewhere, allows it enough shared memory",
            "opt in next to the launch")
