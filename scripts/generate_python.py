"""Generate the Python modules of the proto files, or with --check say whether they are fresh."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path("kozyr/v1")
TARGET = ROOT / "clients/python" / PACKAGE


def generate(folder: Path) -> None:
    protos = sorted(str(path) for path in (ROOT / "proto" / PACKAGE).glob("*.proto"))
    services = [proto for proto in protos if proto.endswith("_service.proto")]
    plugins = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for arguments in (
        [f"--python_out={folder}", f"--mypy_out=quiet:{folder}", *protos],
        [f"--grpc_python_out={folder}", f"--mypy_grpc_out=quiet:{folder}", *services],
    ):
        command = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}", *arguments]
        subprocess.run(command, check=True, env={**os.environ, "PATH": plugins})
    for marker in ("__init__.py", "py.typed"):
        (folder / PACKAGE / marker).touch()


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh, present = contents(Path(scratch) / PACKAGE), contents(TARGET)
        stale = sorted(name for name in fresh | present if fresh.get(name) != present.get(name))
        if stale and "--check" in sys.argv:
            sys.exit(f"Generated code is stale ({', '.join(stale)}). Run: make generate")
        for name in stale:
            if name in fresh:
                shutil.copy(Path(scratch) / PACKAGE / name, TARGET)
            else:
                (TARGET / name).unlink()


if __name__ == "__main__":
    main()
