"""Check that `make demo` finds a wheel of each pinned package on every platform that the README names."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PYTHON = (ROOT / ".python-version").read_text(encoding="utf-8").strip()


class Platform(NamedTuple):
    name: str
    target: str  # as uv names it
    macos: str = ""


PLATFORMS = (
    Platform("Linux with glibc 2.28, x86-64", "x86_64-manylinux_2_28"),
    Platform("Linux with glibc 2.28, ARM", "aarch64-manylinux_2_28"),
    Platform("macOS 14, Apple silicon", "aarch64-apple-darwin", macos="14.0"),
    Platform("Windows, x86-64", "x86_64-pc-windows-msvc"),
)


def resolves(platform: Platform) -> bool:
    """uv says why, if it does not."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", "--extra=demo"]
    command += ["--constraint=constraints.txt", "--only-binary=:all:"]
    command += [f"--python-platform={platform.target}", f"--python-version={PYTHON}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": platform.macos}
    return subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL).returncode == 0


def main() -> int:
    failed = False
    for platform in PLATFORMS:
        resolved = resolves(platform)
        print(f"{platform.name}: {'resolves' if resolved else 'FAILS'}", flush=True)
        failed |= not resolved
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
