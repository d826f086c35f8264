"""The share of small faults that the tests catch, from a seeded sample of mutmut's mutants of each folder.

    python benchmarks/mutants.py diedrop/attack diedrop/games/duel --sample 200 --seed 1

mutmut's own runner skips properties and cached functions, and picks tests by function. This one mutates every function
body, and runs only the tests that reach the mutated lines, quickest first, until one fails. A mutant lives in the
memory of a forked process, so no file is changed. It needs Linux or macOS.
"""

import argparse
import difflib
import gc
import multiprocessing
import os
import random
import resource
import time
from collections import Counter
from pathlib import Path
from types import CodeType, FunctionType

import coverage
import libcst
import pytest
from _pytest.runner import runtestprotocol
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

TESTS = ["tests/grid", "tests/games", "tests/lab"]
# Changed strings are left out: nearly all of them either crash at once or only reword a message.
OPERATORS = [(kind, operator) for kind, name, operator in mutation_operators if not name.startswith("string")]


def nodes_in_functions(node, inside=False):
    if inside:
        yield node
    for child in [node.body] if isinstance(node, libcst.FunctionDef) else node.children:
        if not isinstance(child, libcst.Annotation):
            yield from nodes_in_functions(child, inside or isinstance(node, libcst.FunctionDef))


def sample(folder, size, seed):
    """How many mutants the folder has, and the file, lines and source of some of them."""
    found = []
    for path in sorted(folder.resolve().rglob("*.py")):
        tree = MetadataWrapper(libcst.parse_module(path.read_text(encoding="utf-8")))
        for node in nodes_in_functions(tree.module):
            changes = (new for kind, operator in OPERATORS if isinstance(node, kind) for new in operator(node))
            found += [(path, tree, node, new) for new in changes]
    chosen = []
    for path, tree, node, new in random.Random(seed).sample(found, min(size, len(found))):
        place = tree.resolve(PositionProvider)[node]
        chosen.append((path, range(place.start.line, place.end.line + 1), tree.module.deep_replace(node, new).code))
    return len(found), chosen


def code_objects(code):
    yield (code.co_qualname, code.co_firstlineno), code
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and not inner.co_name.startswith("<"):
            yield from code_objects(inner)


def passes(test, following):
    return not any(report.failed for report in runtestprotocol(test, log=False, nextitem=following))


def in_a_fork(work, *arguments):
    """What `work` returns, or None if its process dies. No cache and no mutant outlives it."""
    results, sender = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            sender.send(work(*arguments))
        finally:
            os._exit(0)
    sender.close()
    try:
        return results.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def trace(tests, folders):
    """The CPU seconds of each test that passes, and the tests that reach each line of each file."""
    tracer, seconds = coverage.Coverage(data_file=None, include=[f"{folder.resolve()}/*" for folder in folders]), {}
    with tracer.collect():
        for number, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True)):
            tracer.switch_context(str(number))
            start = time.process_time()
            if passes(test, following):
                seconds[number] = time.process_time() - start
    data = tracer.get_data()
    return seconds, {path: data.contexts_by_lineno(path) for path in data.measured_files()}


def verdict(functions, path, source, tests, patience):
    mutated = dict(code_objects(compile(source, str(path), "exec")))
    for function in functions:
        code = function.__code__
        if code.co_filename == str(path):
            function.__code__ = mutated.get((code.co_qualname, code.co_firstlineno), code)
    limit = 4 * patience + 20  # ends a mutant that loops for ever
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    for test, following in zip(tests, [*tests[1:], None], strict=True):
        if time.process_time() > patience:
            break
        if not passes(test, following):
            return "caught"
    return "survived"


class Mutating:
    """A pytest plugin that runs the collected tests against mutants."""

    def __init__(self, options):
        self.options = options

    def pytest_collection(self):
        from hypothesis import Phase, settings  # pytest must import it first

        # Shrinking a failure takes far longer than finding it.
        settings.register_profile("unshrunk", settings.default, phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")

    def pytest_runtestloop(self, session):
        options, tests = self.options, session.items
        functions = [each for each in gc.get_objects() if type(each) is FunctionType]
        gc.freeze()
        seconds, reached = in_a_fork(trace, tests, options.folders)
        print(f"\n{len(seconds)} of {len(tests)} tests pass, in {sum(seconds.values()):.0f} CPU seconds", flush=True)
        for folder in options.folders:
            count, mutants = sample(folder, options.sample, options.seed)
            verdicts = Counter()
            for path, lines, source in mutants:
                reaching = {int(number) for line in lines for number in reached.get(str(path), {}).get(line, ())}
                chosen = [tests[number] for number in sorted(reaching & set(seconds), key=seconds.get)]
                found = "not reached"
                if chosen:
                    found = in_a_fork(verdict, functions, path, source, chosen, options.patience) or "caught"
                verdicts[found] += 1
                if found != "caught":
                    change = difflib.unified_diff(path.read_text("utf-8").splitlines(), source.splitlines(), n=0)
                    print(f"{found}: {os.path.relpath(path)}:{lines[0]}", *list(change)[3:], sep="\n", flush=True)
            share = verdicts["caught"] / len(mutants)
            print(f"{folder}: {share:.0%} of {len(mutants)} from {count:,} mutants: {dict(verdicts)}", flush=True)
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=200, help="mutants for each folder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--patience", type=int, default=3, help="CPU seconds of tests after which a mutant survives")
    parser.add_argument("--tests", nargs="+", default=TESTS)
    options = parser.parse_args()
    raise SystemExit(pytest.main([*options.tests, "-q", "--tb=no", "-p", "no:cacheprovider"], [Mutating(options)]))


if __name__ == "__main__":
    main()
