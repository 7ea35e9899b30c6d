"""The programs that C++ needs."""

from codeferry.sandbox.protocol import Toolchain

GCC = Toolchain(
    name="cpp",
    image="gcc:12",
    programs=("g++",),
    conda_packages=("gxx 12.*", "binutils"),
    # Some distributions pack the sanitizers apart from the compiler.
    probe=(
        "sh",
        "-c",
        "g++ --version && echo 'int main() {}' | g++ -fsanitize=address,undefined -xc++ - -o probe",
    ),
    accepts=r"^\S*g\+\+\S* \(.*\) (1[2-9]|[2-9]\d)\.",
)
