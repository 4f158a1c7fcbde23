"""Runs one program of the corpus, and judges what it did against what its case declares."""

from __future__ import annotations

import os
import re
import signal
import subprocess
from dataclasses import dataclass, field

import corpus
from corpus import Program

RIGHT_RESULT = "right result"
CLEAN = "clean"
PASSED, FAILED, UNVERIFIED = "passed", "failed", "unverified"


@dataclass(frozen=True)
class Run:
    status: int | None  # negative for a signal, None past the time limit
    output: str

    @property
    def outcome(self) -> str:
        """Both the exit status and the last line must agree with check.h."""
        if self.status is None:
            return "timed out"
        if self.status in (-signal.SIGSEGV, -signal.SIGBUS):
            return f"{corpus.CRASH}: {signal.Signals(-self.status).name}"
        last_line = self.output.strip().rpartition("\n")[2]
        openings = {0: RIGHT_RESULT, 1: corpus.WRONG_RESULT, 2: "CUDA error"}
        if self.status in openings and last_line.startswith(openings[self.status]):
            return last_line
        return f"ended with status {self.status} and no result"

    @property
    def sanitizer_outcome(self) -> str:
        """CLEAN, "report: ..." for a fault in a kernel, or else what went wrong."""
        if self.status is None:
            return "timed out"
        # The tool's own troubles count as errors too, but name no place in the source.
        places = re.findall(r"^=========.* at .* in (\S+\.(?:cu|h):\d+)", self.output, re.MULTILINE)
        if places:
            return f"report: {os.path.basename(places[0])}"
        is_silent = re.search(r"SUMMARY: 0 (errors|hazards)", self.output)
        if is_silent and self.status == 0:
            return CLEAN
        return "trouble: " + " ".join(self.output.replace("=========", "").split())[:200]

    def measure(self, quantity: str) -> float | None:
        found = re.search(rf"^{re.escape(quantity)}: (\d+\.?\d*)", self.output, re.MULTILINE)
        return float(found[1]) if found else None


@dataclass
class Evidence:
    """Every run of one program."""

    plain: Run
    sanitized: dict[str, Run] = field(default_factory=dict)  # by tool
    unemulated: Run | None = None  # an emulated bad.cu, built with real doubles


@dataclass
class Verdict:
    outcome: str
    problems: list[str] = field(default_factory=list)
    unchecked: str = ""  # why this machine could not show the fault

    @property
    def word(self) -> str:
        return FAILED if self.problems else UNVERIFIED if self.unchecked else PASSED


def run(command: list[str], seconds: float) -> Run:
    # In a group of its own, so that a program under the sanitizer ends along with it.
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=seconds)
            return Run(process.returncode, output)
        except subprocess.TimeoutExpired:
            return Run(None, "")
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)


def sanitizer_tools_for(program: Program) -> list[str]:
    if not program.is_bad:
        return list(corpus.SANITIZER_TOOLS)
    declared = map(corpus.SANITIZER_REPORT.fullmatch, program.case.fails)
    return [report[1] for report in declared if report]


def judge_good(evidence: Evidence) -> Verdict:
    verdict = Verdict(evidence.plain.outcome)
    if verdict.outcome != RIGHT_RESULT:
        verdict.problems.append("must give the right result")
        return verdict
    for tool, sanitized in evidence.sanitized.items():
        if sanitized.sanitizer_outcome != CLEAN:
            verdict.outcome += f"; {tool} {sanitized.sanitizer_outcome}"
            verdict.problems.append(f"must be clean under {tool}")
    if evidence.sanitized and not verdict.problems:
        verdict.outcome += "; sanitizer clean"
    return verdict


def judge_bad(case: corpus.Case, evidence: Evidence, good: Run, gpu: dict[str, str]) -> Verdict:
    plain = evidence.plain.outcome
    verdict = Verdict(plain)
    if evidence.plain.status is None:
        verdict.problems.append("must end within the time limit")
    if gpu.get(case.unless) == "yes":
        verdict.unchecked = f"this GPU {case.unless}"
        return verdict

    checked = 0
    for way in case.fails:
        if report := corpus.SANITIZER_REPORT.fullmatch(way):
            if report[1] not in evidence.sanitized:
                continue
            seen = evidence.sanitized[report[1]].sanitizer_outcome
            verdict.outcome += f"; {report[1]} {seen}"
            holds = seen.startswith("report:")
        elif slowdown := corpus.SLOWDOWN.fullmatch(way):
            slow, fast = evidence.plain.measure(slowdown[1]), good.measure(slowdown[1])
            ratio = slow / fast if slow and fast else 0
            verdict.outcome += f"; {slowdown[1]} {ratio:.1f} times good.cu's"
            holds = plain == RIGHT_RESULT and ratio >= float(slowdown[2])
        elif after := corpus.AFTER_LINE.fullmatch(way):
            line_before = "".join(evidence.plain.output.splitlines()[-2:-1])
            verdict.outcome += f'; after "{line_before}"'
            holds = plain != RIGHT_RESULT and line_before == after[1]
        elif corpus.CUDA_ERROR.fullmatch(way):
            holds = any(plain.startswith(f"CUDA error: {name} ") for name in way.split(" or "))
        else:
            holds = plain.startswith(way)
        checked += 1
        if not holds:
            verdict.problems.append(f"declared: {way}")
    if checked == 0:
        verdict.unchecked = "only compute-sanitizer shows this fault"

    if evidence.unemulated:
        verdict.outcome += f"; with real doubles, {evidence.unemulated.outcome}"
        if evidence.unemulated.outcome != RIGHT_RESULT:
            verdict.problems.append("must give the right result with real doubles")
    return verdict
