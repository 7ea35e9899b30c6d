"""Runs a module as a program, in the sandbox. The arguments: `logs` or `quiet`, the module, and its own."""

import logging
import runpy
import sys
import threading
import time

if __name__ == "__main__":
    mode, module = sys.argv.pop(1), sys.argv.pop(1)
    if mode == "quiet":
        logging.disable()
    # The library that stops the clock breaks the system call behind `time.sleep`.
    vars(time)["sleep"] = threading.Event().wait
    runpy.run_module(module, run_name="__main__", alter_sys=True)
