"""Runs each command that comes to a socket in a copy of this process, so that a crash costs no import.

Each message is its length in 8 bytes, and its bytes. A client sends the flags, with NULs between them,
and the input. It gets the exit status, which is negative for a signal, the output, and the errors.
"""

from __future__ import annotations

import os
import select
import signal
import socket
import struct
import sys
import tempfile
import traceback
from collections.abc import Callable
from typing import BinaryIO, NoReturn

LENGTH = struct.Struct("=Q")


def listen(path: str) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    # A socket's path may have only 108 bytes, and that of its folder may be longer.
    folder = os.open(os.path.dirname(path), os.O_PATH)
    short = f"/proc/self/fd/{folder}/{os.path.basename(path)}"
    listener.bind(short + "~")
    listener.listen(64)
    os.replace(short + "~", short)
    return listener


def receive(stream: BinaryIO) -> bytes:
    return stream.read(LENGTH.unpack(stream.read(LENGTH.size))[0])


def work(run: Callable[[], int], files: list[int]) -> NoReturn:
    status = 1
    try:
        for number, file in enumerate(files, start=1):
            os.dup2(file, number)
        status = run()
    except Exception:
        traceback.print_exc(limit=-1)
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def answer(client: socket.socket, run: Callable[[list[str], Callable[[], bytes]], int]) -> None:
    stream = client.makefile("rb")
    flags, text = [os.fsdecode(flag) for flag in receive(stream).split(b"\0") if flag], receive(stream)
    output, errors = tempfile.TemporaryFile(), tempfile.TemporaryFile()
    files = [output.fileno(), errors.fileno()]
    ended, held = os.pipe()
    if not (worker := os.fork()):
        work(lambda: run(flags, lambda: text), files)
    os.close(held)
    # A client that hangs up has been cancelled.
    if ended not in select.select([ended, client.fileno()], [], [])[0]:
        os.kill(worker, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    for reply in [str(status).encode(), *(os.pread(file, os.fstat(file).st_size, 0) for file in files)]:
        client.sendall(LENGTH.pack(len(reply)) + reply)


def serve(listener: socket.socket, run: Callable[[list[str], Callable[[], bytes]], int]) -> NoReturn:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        client = listener.accept()[0]
        if not os.fork():
            try:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                listener.close()
                answer(client, run)
            finally:
                os._exit(0)
        client.close()
