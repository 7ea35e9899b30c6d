"""The programs that Java needs."""

from codeferry.sandbox.protocol import Toolchain

JDK = Toolchain(
    name="java",
    image="eclipse-temurin:17-jdk",
    programs=("java", "javac"),
    conda_packages=("openjdk 17.*",),
    probe=("javac", "-version"),
    accepts=r"javac (17|21)\b",
)
