"""The programs that C# needs."""

from codeferry.sandbox.protocol import Toolchain

DOTNET = Toolchain(
    name="csharp",
    image="mcr.microsoft.com/dotnet/sdk:10.0",
    programs=("dotnet",),
    conda_packages=("dotnet-sdk 10.*",),
    probe=("dotnet", "--list-sdks"),
    accepts=r"\b10\.\d+\.\d+",
    folders=("$DOTNET_ROOT",),
    conda_folder="lib/dotnet",
)
