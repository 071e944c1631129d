"""A prebound library behaves as before, with fewer symbols left for the loader to look up."""

import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

PREBIND = pathlib.Path(__file__).parents[2] / "scripts/prebind.py"
LIBRARY = """
int own(void) { return 1; }
int overridden(void) { return 2; }
int numbers[] = {3, 4}, copied = 5;
int (*functions[])(void) = {own, overridden}, *second = numbers + 1;
int digits(void) { return functions[0]() * 1000 + functions[1]() * 100 + *second * 10 + copied; }
"""
PROGRAM = """
#include <stdio.h>
extern int copied, digits(void);
int overridden(void) { return 7; }
int main(void) { copied = 8; printf("%d", digits()); }
"""


class Prebind(unittest.TestCase):
    def test_only_what_no_other_file_defines_is_resolved(self):
        with tempfile.TemporaryDirectory() as folder:

            def run(*command, **more):
                return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True, **more)

            def start():
                result = run("./program", env={"LD_LIBRARY_PATH": ".", "LD_DEBUG": "bindings"})
                looked_up = set(re.findall(r"binding file \S*libdigits\.so .* symbol `(\w+)'", result.stderr))
                return result.stdout, looked_up & {"own", "overridden", "numbers", "copied"}

            compile = [os.environ["CC"], "-x", "c", "-"]
            run(*compile, "-shared", "-fPIC", "-o", "libdigits.so", input=LIBRARY)
            run(*compile, "-fno-pic", "-no-pie", "-o", "program", "-L.", "-ldigits", input=PROGRAM)
            self.assertEqual(start(), ("1748", {"own", "overridden", "numbers", "copied"}))
            run(sys.executable, PREBIND, "libdigits.so", "program", "libdigits.so")
            self.assertEqual(start(), ("1748", {"overridden", "copied"}))
