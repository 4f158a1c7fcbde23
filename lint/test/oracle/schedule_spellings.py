"""The CUDA text of a generated pipeline or hand-off, in one of several spellings."""

import random

from schedule_programs import TILE_BYTES, Program, Role, Statement

PRELUDE = r"""#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/ptx>
#include <cuda_awbarrier_primitives.h>
namespace ptx = cuda::ptx;
namespace cg = cooperative_groups;
using Gate = cuda::barrier<cuda::thread_scope_block>;
__device__ unsigned near(const void *p) { return __cvta_generic_to_shared(p); }
__device__ unsigned long long tile_of(const void *p) { return (near(p) & 0x3ffff) >> 4 | 1ull << 16; }
"""
TRY = "mbarrier.try_wait.parity.shared::cta.b64 p"
INITS = {
    "asm": 'asm volatile("mbarrier.init.shared.b64 [%0], {n};" ::"r"(near(&{x})));',
    "ptx": "ptx::mbarrier_init(&{x}, {n});",
    "class": "init(&{x}, {n});",
    "primitives": "__mbarrier_init(&{x}, {n});",
}
ARRIVALS = {
    "asm": 'asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(near(&{x})));',
    "ptx": "ptx::mbarrier_arrive(&{x});",
    "class": "(void){x}.arrive();",
    "primitives": "__mbarrier_arrive(&{x});",
}
WAITS = {
    "asm": [
        f'asm volatile("{{{{ .reg .pred p; L: {TRY}, [%0], %1; @!p bra L; }}}}" ::"r"(near(&{{x}})), "r"({{n}}));',
        f'asm volatile("{{{{ .reg .pred p; L: {TRY}, [%0], %1; @p bra D; bra L; D: }}}}" ::"r"(near(&{{x}})), "r"({{n}}));',
        f'for (int done = 0; !done;) asm volatile("{{{{ .reg .pred p; {TRY}, [%1], %2; selp.b32 %0, 1, 0, p; }}}}" : "=r"(done) : "r"(near(&{{x}})), "r"({{n}}));',
    ],
    "ptx": [
        "while (!ptx::mbarrier_try_wait_parity(&{x}, {n})) {{}}",
        "for (long long end = clock64() + 1000000000; !ptx::mbarrier_test_wait_parity(&{x}, {n});) if (clock64() > end) __trap();",
        "if (!ptx::mbarrier_try_wait_parity(&{x}, {n})) while (true) {{ if (ptx::mbarrier_try_wait_parity(&{x}, {n})) break; __nanosleep(20); }}",
    ],
    "class": ["{x}.wait_parity({n});"],
    "primitives": ["do {{}} while (!__mbarrier_try_wait_parity(&{x}, {n}, 100));"],
}
FIXED = {
    "multiply": 'asm volatile("wgmma.mma_async.sync.aligned.m64n8k32.s32.u8.u8 {{%0, %1, %2, %3}}, %4, %4, 1;" : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]) : "l"(tile_of({x})));',
    "proxy-fence": 'asm volatile("fence.proxy.async;");',
    "store": f"if (lane == 0) ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, sent + k * 32, {{x}}, {TILE_BYTES});",
    "commit bulk": "if (lane == 0) ptx::cp_async_bulk_commit_group();",
    "await bulk": 'if (lane == 0) asm volatile("cp.async.bulk.wait_group.read {n};");',
    "commit wgmma": 'asm volatile("wgmma.commit_group.sync.aligned;");',
    "await wgmma": 'asm volatile("wgmma.wait_group.sync.aligned {n};");',
    "take": "while (atomicExch(&{x}, 0) != 1) {{}}",
}
LOOPS = [
    "for (int k = 0; k < {steps}; k++) {{ int s = k % {stages}, lap = k / {stages} % 2;",
    "for (int k = 0, s = 0, lap = 0; k < {steps}; k++, s = s + 1 == {stages} ? 0 : s + 1, lap ^= s == 0) {{",
    "for (unsigned k = 0, s = 0, laps = 0; k != {steps}; laps ^= 1u << s, s = ++k % {stages}) {{ int lap = laps >> s & 1;",
]


class Writer:
    def __init__(self, program: Program, seed: int) -> None:
        self.program, self.dice = program, random.Random(-seed)
        self.style = self.dice.choice(sorted(INITS))
        self.is_scalar = program.family in ("flags", "locks")

    def handle(self, name: str) -> str:
        return f"cuda::device::barrier_native_handle({name})" if self.style == "class" else f"&{name}"

    def copy_form(self, kind: str) -> str:
        if kind == "expect" and self.style == "class":
            return "(void)cuda::device::barrier_arrive_tx({x}, 1, {n});"
        if kind == "expect":
            return 'asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], {n};" ::"r"(near(&{x})));'
        signal = self.handle("full[s]")
        if self.style != "asm":
            return f"ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, {{x}}, in + k * 32, {TILE_BYTES}, {signal});"
        opcode = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
        return f'asm volatile("{opcode} [%0], [%1], {TILE_BYTES}, [%2];" ::"r"(near({{x}})), "l"(in + k * 32), "r"(near({signal})));'

    def flag_form(self, statement: Statement) -> str:
        if statement.kind == "fence":
            forms = ["__threadfence();", 'asm volatile("fence.acq_rel.gpu;");', "__threadfence_system();"]
            return self.dice.choice(forms) if statement.number == "3" else "__threadfence_block();"
        if statement.kind == "set":
            return self.dice.choice(["atomicExch(&{x}, {n});", "*(volatile int *)&{x} = {n};"])
        if statement.kind == "poll":
            load = self.dice.choice(["atomicAdd(&{x}, 0)", "*(volatile int *)&{x}", "atomicCAS(&{x}, -1, -1)"])
            return f"while ({load} != {{n}}) {{{{}}}}"
        claim = self.dice.choice(["atomicCAS(&{x}, 0, 1) != 0", "atomicExch(&{x}, 1)"])
        return f"while ({claim}) {{{{}}}}"

    def memory_form(self, statement: Statement) -> str:
        owner = statement.target.partition("@")[2]
        place = f"cg::this_cluster().map_shared_rank(a[0], {owner})" if owner else "{x}"
        lane = "0" if self.is_scalar else "lane" if statement.kind == "write" else "31 - lane"
        return f"{place}[{lane}] = sum++;" if statement.kind == "write" else f"sum += {place}[{lane}];"

    def form(self, statement: Statement) -> str:
        kind = statement.kind
        if fixed := FIXED.get(kind) or FIXED.get(f"{kind} {statement.target}"):
            return fixed
        if kind in ("read", "write"):
            return self.memory_form(statement)
        if kind in ("expect", "copy"):
            return self.copy_form(kind)
        if kind == "wait":
            return self.dice.choice(WAITS[self.style])
        if kind == "arrive":
            return "__syncwarp(); if (lane == 0) " * self.program.one_lane_arrives + ARRIVALS[self.style]
        if statement.target == "cluster":
            forms = ["cg::this_cluster().sync();", 'asm volatile("barrier.cluster.arrive; barrier.cluster.wait;");']
            return self.dice.choice(forms)
        if kind in ("sync", "pass"):
            opcode, number = "bar.sync" if kind == "sync" else "bar.arrive", statement.target or statement.index
            return f'asm volatile("{opcode} %0, %1;" ::"r"({number}), "n"(32 * {{n}}));'
        return self.flag_form(statement)

    def statement(self, statement: Statement) -> str:
        name = "data" if statement.target == "global" else f"{statement.target}[{statement.index}]"
        text = self.form(statement).format(x=name, n=statement.number)
        return text if statement.when == "1" else f"if ({statement.when}) {{ {text} }}"

    def role(self, role: Role, first_warp: int) -> list[str]:
        program = self.program
        is_one_thread = self.is_scalar or (program.counts.get("full") and role is program.roles[-1] and self.copies())
        test = f"blockIdx.x == {role.block} && warp >= {first_warp} && warp < {first_warp + role.warps}"
        loop = self.dice.choice(LOOPS).format(steps=program.steps, stages=program.stages)
        lines = [f"if ({test}{' && lane == 0' if is_one_thread else ''}) {{", f"  {loop}"]
        lines += [f"    {self.statement(statement)}" for statement in role.body]
        return [*lines, "  }", *(f"  {self.statement(statement)}" for statement in role.after), "}"]

    def copies(self) -> bool:
        return any(statement.kind in ("expect", "copy") for statement in self.program.roles[-1].body)

    def declarations(self, blocks: int) -> list[str]:
        program = self.program
        lines = ["int warp = threadIdx.x / 32, lane = threadIdx.x % 32, d[4] = {};"]
        lines += ["int sum = in[blockIdx.x * 32 + lane] + threadIdx.x;"]
        lines += [f"__shared__ alignas(128) int a[{program.stages}][32], b[{program.stages}][32];"]
        if self.is_scalar and blocks == 1:
            lines += ["__shared__ int flag[4];", "if (threadIdx.x < 4) flag[threadIdx.x] = 0;", "__syncthreads();"]
        elif self.is_scalar:
            lines += ["int *flag = cells;"]
        for name, count in program.counts.items():
            lines += [f"__shared__ {'Gate' if self.style == 'class' else 'uint64_t'} {name}[{program.stages}];"]
            init = INITS[self.style].format(x=f"{name}[threadIdx.x]", n=count)
            lines += [f"if (threadIdx.x < {program.stages}) {init}"]
        return lines + ["__syncthreads();"] * bool(program.counts)


def text_of(program: Program, seed: int) -> list[str]:
    writer = Writer(program, seed)
    blocks = program.roles[-1].block + 1
    body, warps = writer.declarations(blocks), [0] * blocks
    for role in program.roles:
        body += writer.role(role, warps[role.block])
        warps[role.block] += role.warps
    cluster = f"__cluster_dims__({blocks}) " * (program.family == "clusters")
    parameters = "const int *in, int *out, int *sent, volatile int *data, int *cells"
    return [
        f"__global__ void {cluster}kernel_{seed}({parameters}) {{",
        *(f"  {line}" for line in body),
        '  asm volatile("wgmma.wait_group.sync.aligned 0;");' if "wgmma" in "".join(body) else "",
        "  out[blockIdx.x * blockDim.x + threadIdx.x] = sum + d[0];",
        "}",
        f"void run_{seed}(const int *in, int *out, int *sent, int *data) {{",
        "  int *cells;",
        "  cudaMalloc(&cells, 16);",
        "  cudaMemset(cells, 0, 16);",
        f"  kernel_{seed}<<<{blocks}, {32 * warps[0]}>>>(in, out, sent, data, cells);",
        "}",
    ]
