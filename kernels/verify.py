"""Builds the corpus for the GPU present, runs it, and records what each program did.

The status is 0 if no program failed, 1 if one did, and 2 if the job could not be done.
"""

from __future__ import annotations

import argparse
import datetime
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import corpus
import outcome
import results
from corpus import Case, CorpusError, Program
from outcome import Evidence, Run

GPU_JOBS = 4  # starting a process takes longer than its kernels, so a few share the GPU


@dataclass(frozen=True)
class Bench:
    nvcc: str
    sanitizer: str | None
    folder: Path
    seconds: float

    def binary(self, program: Program, suffix: str = "") -> Path:
        return self.folder / program.case.name / (program.source.stem + suffix)

    def run(self, binary: Path) -> Run:
        return outcome.run([str(binary)], self.seconds)

    def sanitize(self, tool: str, binary: Path) -> Run:
        # The programs check their own calls, and one of them expects a call to fail.
        options = ["--tool", tool, "--report-api-errors", "no", "--print-limit", "10"]
        return outcome.run([str(self.sanitizer), *options, str(binary)], self.seconds)


def version_from(command: list[str], pattern: str, seconds: float) -> str:
    if not shutil.which(command[0]):
        return "unknown"
    found = re.search(pattern, outcome.run(command, seconds).output)
    return found[1] if found else "unknown"


def describe_machine(bench: Bench) -> dict[str, str]:
    """Raises CorpusError unless a kernel runs here."""
    probe = bench.folder / "probe"
    if complaint := corpus.build(bench.nvcc, corpus.KERNELS / "probe.cu", probe, [], None):
        raise CorpusError(f"nvcc cannot build probe.cu:\n{complaint}")
    answer = bench.run(probe)
    if answer.status != 0:
        raise CorpusError(f"no usable GPU ({answer.outcome})")
    machine = dict(re.findall(r"^(.+?): (.+)$", answer.output, re.MULTILINE))

    query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
    machine["driver"] = version_from(query, r"(\d+\.[\d.]+)", bench.seconds)
    machine["toolkit"] = version_from([bench.nvcc, "--version"], r", V([\d.]+)", bench.seconds)
    machine["compute-sanitizer"] = "not used"
    if bench.sanitizer:
        trial = bench.sanitize("memcheck", probe).sanitizer_outcome
        if trial != outcome.CLEAN:
            raise CorpusError(f"compute-sanitizer does not work here ({trial}); try SANITIZER=none")
        command = [bench.sanitizer, "--version"]
        machine["compute-sanitizer"] = version_from(command, r"Version ([\d.]+)", bench.seconds)
    machine["date"] = datetime.date.today().isoformat()
    return machine


def build_all(bench: Bench, programs: list[Program], architecture: str) -> None:
    def build(program: Program) -> str:
        flags = [f"-arch={architecture}"]
        source, header = program.source, program.forced_header
        complaint = corpus.build(bench.nvcc, source, bench.binary(program), flags, header)
        if header and program.is_bad and not complaint:
            return corpus.build(bench.nvcc, source, bench.binary(program, "-real"), flags, None)
        return complaint

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints = [complaint for complaint in pool.map(build, programs) if complaint]
    if complaints:
        raise CorpusError("the corpus does not build:\n" + "\n".join(complaints))


def run_all(bench: Bench, programs: list[Program]) -> dict[Program, Evidence]:
    # Races and timings depend on what else the GPU does, so plain runs have it to themselves.
    evidence = {program: Evidence(bench.run(bench.binary(program))) for program in programs}

    def add_further_runs(program: Program) -> None:
        if program.is_bad and program.case.emulated:
            evidence[program].unemulated = bench.run(bench.binary(program, "-real"))
        for tool in outcome.sanitizer_tools_for(program) if bench.sanitizer else []:
            evidence[program].sanitized[tool] = bench.sanitize(tool, bench.binary(program))

    with ThreadPoolExecutor(GPU_JOBS) as pool:
        list(pool.map(add_further_runs, programs))
    return evidence


def judge(
    program: Program, evidence: dict[Program, Evidence], machine: dict[str, str]
) -> tuple[str, str]:
    """The verdict, and the outcome as a reader should see it."""
    case = program.case
    if program.is_bad:
        verdict = outcome.judge_bad(case, evidence[program], evidence[case.good].plain, machine)
    else:
        verdict = outcome.judge_good(evidence[program])
    text = f"emulated {case.emulated}: {verdict.outcome}" if case.emulated else verdict.outcome
    reasons = "; ".join(verdict.problems) or verdict.unchecked
    return verdict.word, f"{text} ({reasons})" if reasons else text


def select(cases: list[Case], names: list[str]) -> list[Case]:
    for name in names:
        if not any(name in (case.rule, case.name) for case in cases):
            raise CorpusError(f"`{name}` is no RULE or RULE/CASE under kernels/")
    if not cases:
        raise CorpusError("kernels/ holds no case")
    return [case for case in cases if not names or case.rule in names or case.name in names]


def verify(names: list[str], folder: Path, seconds: float) -> int:
    programs = corpus.programs_of(select(corpus.load_cases(), names))
    # Taken now, so that an edit during the run is not vouched for.
    checksums = {program: program.checksum() for program in programs}
    nvcc = corpus.find_tool("nvcc", "NVCC")
    if not nvcc:
        raise CorpusError("no nvcc, and so no way to reach a GPU; install the CUDA Toolkit")
    is_sanitized = os.environ.get("SANITIZER") != "none"
    sanitizer = corpus.find_tool("compute-sanitizer", "SANITIZER") if is_sanitized else None
    bench = Bench(nvcc, sanitizer, folder.resolve(), seconds)
    machine = describe_machine(bench)
    for key, value in machine.items():
        print(f"{key}: {value}")
    present = int(re.sub(r"\D", "", machine["architecture"]))
    runnable = [program for program in programs if program.case.least_architecture <= present]
    print(f"Building {len(runnable)} programs", flush=True)
    build_all(bench, runnable, machine["architecture"])
    print("Running them", flush=True)
    evidence = run_all(bench, runnable)

    records = {}
    for program in programs:
        word, text, printed = outcome.UNVERIFIED, f"needs sm_{program.case.least_architecture}", []
        if program in evidence:
            word, text = judge(program, evidence, machine)
            printed = evidence[program].plain.output.splitlines()
        records[program.name] = results.Record(checksums[program], word, text, printed)
        print(f"{word:10} {program.name}: {text}")
    words = [record.verdict for record in records.values()]
    kinds = (outcome.PASSED, outcome.FAILED, outcome.UNVERIFIED)
    print(", ".join(f"{words.count(word)} {word}" for word in kinds))
    if not names:
        results.save(results.Results(machine, records))
        results.write_table()
        print("Wrote kernels/results.json and the table in docs/internals/kernels.md")
    return 1 if outcome.FAILED in words else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only these RULE or RULE/CASE; record nothing")
    parser.add_argument("--build", type=Path, required=True, help="where the programs are built")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for each process")
    options = parser.parse_args()
    try:
        return verify(options.names, options.build, options.time_limit)
    except (CorpusError, OSError) as error:
        print(f"verify: {error}\nverify: nothing was verified", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
