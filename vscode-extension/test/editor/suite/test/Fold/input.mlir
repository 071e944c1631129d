// With nothing to run, this is no test.
