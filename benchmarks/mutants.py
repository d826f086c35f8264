"""The share of small faults that the tests catch, from a seeded sample of mutmut's mutants of one folder.

    python benchmarks/mutants.py diedrop/attack tests/grid/test_attack.py tests/games/duel --sample 100 --seed 1

mutmut's own runner skips properties and cached functions, and picks tests by function. This one mutates every function
body, and runs only the tests that reach the mutated lines, until one fails or its patience ends. Those that have caught
most go first, then the quickest. A mutant lives in the memory of a forked process, so no file is changed. It needs
Linux or macOS.
"""

import argparse
import difflib
import gc
import importlib
import multiprocessing
import os
import pkgutil
import random
import resource
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from types import CodeType, FunctionType

import coverage
import libcst
import pytest
from _pytest.runner import runtestprotocol
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

import diedrop
from diedrop.files import Model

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


def trace(tests, folder):
    """For each line of each file, the numbers of the tests that reach it and pass; and each test's CPU seconds."""
    tracer, failed = coverage.Coverage(data_file=None, include=[f"{folder.resolve()}/*"]), set()
    seconds = []
    with tracer.collect():
        for number, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True)):
            tracer.switch_context(str(number))
            start = time.process_time()
            if not passes(test, following):
                failed.add(number)
            seconds.append(time.process_time() - start)
    print(f"\n{len(tests) - len(failed)} of {len(tests)} tests pass, in {time.process_time():.0f} CPU s", flush=True)
    data = tracer.get_data()
    lines = ((path, *each) for path in data.measured_files() for each in data.contexts_by_lineno(path).items())
    return {(Path(path), line): set(map(int, numbers)) - failed for path, line, numbers in lines}, seconds


def first_to_fail(functions, path, source, tests, patience):
    """The place among `tests` of one that catches the mutant, or -1."""
    mutated = dict(code_objects(compile(source, str(path), "exec")))
    for function in functions:
        code = function.__code__
        if code.co_filename == str(path):
            function.__code__ = mutated.get((code.co_qualname, code.co_firstlineno), code)
    limit = 4 * patience + 20  # ends a mutant that loops for ever
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    for place, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True)):
        if time.process_time() < patience and not passes(test, following):
            return place
    return -1


def loaded_functions():
    """With all but the app imported and built: a later import would escape its mutant, and slow every fork."""
    for module in pkgutil.walk_packages(diedrop.__path__, "diedrop."):
        if not module.name.startswith(("diedrop.app", "diedrop.__main__")):
            for each in list(vars(importlib.import_module(module.name)).values()):
                if type(each) is type(Model) and issubclass(each, Model):
                    each.model_rebuild()
    return [each for each in gc.get_objects() if type(each) is FunctionType]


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
        options, tests, functions = self.options, session.items, loaded_functions()
        count, mutants = sample(options.folder, options.sample, options.seed)
        # Every mutant starts from the tables and landings that the sound code left: learning them again is slow.
        cache = session.config._tmp_path_factory.getbasetemp() / "landings"
        gc.freeze()
        (reached, seconds), catches, missed = in_a_fork(trace, tests, options.folder), defaultdict(Counter), 0
        sound = cache.rename(cache.with_name("sound"))
        for number, (path, lines, source) in enumerate(mutants, 1):
            shutil.rmtree(cache, ignore_errors=True)
            shutil.copytree(sound, cache)
            reaching = sorted({test for line in lines for test in reached.get((path, line), ())})
            reaching.sort(key=lambda test: (-catches[path][test], seconds[test]))
            chosen = [tests[test] for test in reaching]
            place = in_a_fork(first_to_fail, functions, path, source, chosen, options.patience) if chosen else -1
            if place == -1 and chosen:  # the cache may have spared the tests from running the mutant at all
                shutil.rmtree(cache)
                first = reaching.index(min(reaching))
                if in_a_fork(first_to_fail, functions, path, source, [chosen[first]], options.patience) != -1:
                    place = first
            if place == -1:
                missed += 1
                change = list(difflib.unified_diff(path.read_text("utf-8").splitlines(), source.splitlines(), n=0))
                verdict = f"{number}. {os.path.relpath(path)}:{lines[0]} {'survived' if chosen else 'is not reached'}"
                print(verdict, *change[3:], sep="\n", flush=True)
            elif place is not None:
                catches[path][reaching[place]] += 1
            if number % 10 == 0 or number == len(mutants):
                print(f"{options.folder}: {number - missed} of {number} caught, from {count:,} mutants", flush=True)
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tests", nargs="+")
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--patience", type=int, default=4, help="CPU seconds of tests after which a mutant survives")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        quiet = ["-q", "--tb=no", "-p", "no:cacheprovider", f"--basetemp={scratch}/tests"]
        raise SystemExit(pytest.main([*options.tests, *quiet], [Mutating(options)]))


if __name__ == "__main__":
    main()
