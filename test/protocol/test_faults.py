"""Short, seeded versions of the long runs in bench/faults.py."""

import subprocess
import sys
import unittest
from pathlib import Path

from client import SERVER
from lane import BUILT

FAULTS = Path(__file__).resolve().parents[2] / "bench" / "faults.py"


class Faults(unittest.TestCase):
    def run_faults(self, *arguments):
        command = [sys.executable, "-B", FAULTS, SERVER, *arguments, "--example", BUILT]
        finished = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return finished.stdout

    def test_processes_are_killed_at_random(self):
        self.assertRegex(self.run_faults("kill", "--steps=25"), r"; [1-9]\d* processes killed")

    def test_many_edits_in_many_files(self):
        self.assertIn("those of a fresh server", self.run_faults("soak", "--steps=100", "--files=10"))
