"""Compares cudalint's findings on one program with what happened on the CPU."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from lint import Finding, Proof
from truth import REPLAYED_RULES, Fact, Truth, Weight

RACES = {"cross-block-race", "in-block-race"}
# The facts that bear out a finding of each rule at the same site. Any other rule is a false alarm.
EVIDENCE = {
    "cross-block-race": {"cross-block-race"},
    "in-block-race": {"in-block-race"},
    "out-of-bounds": {"out-of-bounds"},
    "host-pointer": {"host-pointer"},
    "pitch-index": {"pitch-dependent", "out-of-bounds"} | RACES,
    "unpadded-index": {"spare-thread"},
    "index-overflow": {"wrapped"},
    "uninitialized-read": {"padding-read"},
}
REFUTES = {"out-of-bounds": "bounds", "raced": "races"} | dict.fromkeys(RACES, "races")
CAUSES = {"pitch-index", "unpadded-index"}
FAULTS = ["race", "out-of-bounds", "host-pointer", "pitch-dependent"]


class Disagreement(NamedTuple):
    kind: str  # "false alarm", "wrong witness", "false proof", "miss" or "style"
    seed: int
    detail: str


@dataclass
class Score:
    programs: int = 0
    correct_programs: int = 0
    witnesses: int = 0
    rewritten: int = 0
    proofs: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    caught: Counter[str] = field(default_factory=Counter)
    disagreements: list[Disagreement] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[Disagreement]:
        return [disagreement for disagreement in self.disagreements if disagreement.kind == kind]

    @property
    def share_caught(self) -> float:
        return self.caught.total() / max(self.faults.total(), 1)

    @property
    def passes(self) -> bool:
        only_misses = len(self.of_kind("miss")) == len(self.disagreements)
        return only_misses and self.share_caught >= 0.95


def fault_of(fact: Fact) -> tuple[str, int]:
    """One fault is one kind of trouble in one allocation, however many sites it shows at."""
    kind = "out-of-bounds" if fact.kind == "wrapped" else fact.kind
    return "race" if kind in RACES else kind, fact.allocation


def judge(seed: int, findings: list[Finding], truth: Truth, score: Score) -> None:
    harmful = [fact for fact in truth.facts if fact.weight != Weight.INCIDENTAL]
    faults = {fault_of(fact) for fact in harmful}
    cured_by_guard = faults - {fault_of(fact) for fact in harmful if fact.weight == Weight.FAULT}
    # What else goes wrong in an array depends on the pitch that it happens to get.
    mispitched = {allocation for kind, allocation in faults if kind == "pitch-dependent"}
    faults = {f for f in faults if f[1] not in mispitched or f[0] == "pitch-dependent"}

    pitched = {fact.allocation for fact in truth.facts if fact.kind == "pitched"}
    named: set[tuple[str, int]] = set()
    for finding in findings:
        kinds = EVIDENCE.get(finding.rule, set())
        evidence = [f for f in truth.facts if f.site == finding.site and f.kind in kinds]
        if finding.rule == "pitch-index":
            evidence = [fact for fact in evidence if fact.allocation in pitched]
        text = f"{finding.rule} at site {finding.site}: {finding.message}: {finding.witness}"
        if not evidence:
            score.disagreements.append(Disagreement("false alarm", seed, text))
        elif finding.rule in REPLAYED_RULES:
            score.witnesses += 1
            if finding not in truth.replayed:
                score.disagreements.append(Disagreement("wrong witness", seed, text))
        if evidence and finding.rule == "unpadded-index":
            named |= cured_by_guard
        for fact in evidence:
            explains_all = finding.rule in CAUSES or fact.allocation in mispitched
            named |= {(k, fact.allocation) for k in FAULTS} if explains_all else {fault_of(fact)}

    score.programs += 1
    score.correct_programs += not faults
    for fault in sorted(faults):
        score.faults[fault[0]] += 1
        score.caught[fault[0]] += fault in named
        if fault not in named:
            sites = sorted({f.site for f in harmful if fault_of(f) == fault})
            score.disagreements.append(Disagreement("miss", seed, f"{fault[0]} at sites {sites}"))


def judge_proofs(seed: int, proofs: set[Proof], truth: Truth, score: Score) -> None:
    refuted = {Proof(fact.site, REFUTES[fact.kind]) for fact in truth.facts if fact.kind in REFUTES}
    score.proofs += len(proofs)
    for site, question in sorted(proofs & refuted):
        score.disagreements.append(Disagreement("false proof", seed, f"{question} at site {site}"))


def compare(
    seed: int, style: str, plain: list[Finding], other: list[Finding], score: Score
) -> None:
    expected, found = (sorted((f.rule, f.site or 0) for f in group) for group in (plain, other))
    score.rewritten += 1
    if expected != found:
        detail = f"plain gives {expected}, {style} gives {found}"
        score.disagreements.append(Disagreement("style", seed, detail))
