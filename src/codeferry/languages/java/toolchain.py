"""The programs that Java needs. The build tools only fetch dependencies."""

from codeferry.sandbox.protocol import Toolchain

JDK = Toolchain(
    name="java",
    image="eclipse-temurin:17-jdk",
    programs=("java", "javac"),
    conda_packages=("openjdk 17.*",),
    probe=("javac", "-version"),
    accepts=r"javac (17|21)\b",
    folders=("$JAVA_HOME/bin",),
)

MAVEN = Toolchain(
    name="maven",
    image="maven:3-eclipse-temurin-17",
    programs=("mvn", "java", "javac"),
    conda_packages=("maven 3.*", "openjdk 17.*"),
    probe=("mvn", "--version"),
    accepts=r"Apache Maven 3\.([6-9]|\d\d)",
    folders=("$MAVEN_HOME/bin", "$JAVA_HOME/bin"),
)

GRADLE = Toolchain(
    name="gradle",
    image="gradle:8-jdk17",
    programs=("gradle", "java"),
    conda_packages=("gradle", "openjdk 17.*"),
    probe=("gradle", "--version"),
    accepts=r"Gradle ([7-9]|\d\d)\.",
    folders=("$GRADLE_HOME/bin", "$JAVA_HOME/bin"),
)
