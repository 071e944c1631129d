"""Runs the command-line tests: lit test/lit --param mlird=BINARY --param tools=LLVM_BIN --param output=FOLDER."""

import os
import shlex

import lit.formats


def configure(config, lit_config):
    def path(name):
        if name not in lit_config.params:
            lit_config.fatal(f"missing --param {name}=PATH")
        return os.path.abspath(lit_config.params[name])

    config.name = "mlird"
    config.test_format = lit.formats.ShTest(execute_external=True)
    config.suffixes = [".mlir", ".test"]
    config.excludes = ["Inputs"]
    config.test_source_root = os.path.dirname(__file__)
    config.test_exec_root = path("output")
    config.environment["PATH"] = path("tools") + os.pathsep + config.environment["PATH"]
    config.substitutions.append(("%mlird", shlex.quote(path("mlird"))))
    # `not` cannot tell status 1 from 2: `%exits 2 COMMAND` can.
    config.substitutions.append(("%exits", """sh -c '"$@"; test $? -eq $0'"""))


# lit supplies both as globals.
configure(globals()["config"], globals()["lit_config"])
