"""Has lit run one test for mlird. A suite's own modules share the process, so all of ours are in this package."""
