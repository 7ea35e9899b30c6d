"""The program that runs scripts inside the sandbox. It needs only the standard library.

A server holds the line to the driver and never runs project code. For each load it forks a host, which
imports the project. The host forks workers, and a worker runs scripts until one leaves a mark on it.
"""
