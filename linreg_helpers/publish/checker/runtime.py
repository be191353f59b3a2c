"""Pyodide and the judge's libraries as one script: a page on a disk can load that, but not fetch.

It is built once, from what npm and pip download, and kept in the user's cache.
"""

import base64
import gzip
import io
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

from platformdirs import user_cache_path

PYODIDE = "pyodide@314.0.7"
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
WHEELS = [
    "latex2mathml==3.81.1",
    "lazy-loader==0.6",
    "markdown-it-py==4.4.0",
    "mdurl==0.1.2",
    "mpmath==1.3.0",
    "numpy==2.6.0",
    "sympy==1.14.0",
]
EDITION = 1  # of the script's format
NAME = f"checker-{sha256(repr([PYODIDE, WHEELS, EDITION]).encode()).hexdigest()[:8]}.js"
NOTICE = (
    f"/* {PYODIDE} (MPL-2.0; source at github.com/pyodide/pyodide), with CPython (PSF-2.0), and\n"
    f"   {', '.join(WHEELS)},\n   whose licences are packed with them. */\n"
)
ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
UNUSED = {"tests", "benchmarks", "f2py", "include", "_examples", "_pyinstaller"}
# Compiling in the reader's browser would take longer than all the rest of the start.
COMPILE = """
import { loadPyodide } from "./package/pyodide.mjs";
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/python", ".");
python.runPython(`from compileall import compile_dir
assert compile_dir("/python", legacy=True, quiet=1, optimize=2)`);
"""


class Unavailable(Exception):
    """Why the runtime cannot be had."""


def cached() -> Path:
    script = user_cache_path("linreg-lessons") / NAME
    if not script.exists():
        print("Getting the checker's runtime. This is done once, and takes a minute.", flush=True)
        script.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=script.parent) as temporary:
            built = Path(temporary) / NAME
            built.write_text(_build(Path(temporary)), "utf-8")
            built.replace(script)
    return script


def archive(files: dict[str, bytes]) -> dict[str, Any]:
    """Files as JSON, for `unpack` in worker.js."""
    packed = gzip.compress(b"".join(files.values()), mtime=0)
    sizes = [[name, len(content)] for name, content in files.items()]
    return {"sizes": sizes, "base64": base64.b64encode(packed).decode()}


def download_pyodide(folder: Path) -> Path:
    _run(folder, "npm", "pack", PYODIDE, "--ignore-scripts", "--fetch-retries=1")
    (folder / "package").mkdir()
    with tarfile.open(next(folder.glob("pyodide-*.tgz"))) as package:
        for name in (f"package/{file}" for file in [*ENGINE, "python_stdlib.zip"]):
            (folder / name).write_bytes(cast(IO[bytes], package.extractfile(name)).read())
    return folder / "package"


def _build(folder: Path) -> str:
    pyodide = download_pyodide(folder)
    only_these = ["--no-deps", "--only-binary=:all:", *PLATFORM, *WHEELS]
    _run(folder, sys.executable, "-m", "pip", "download", *only_these)
    for wheel in folder.glob("*.whl"):
        with zipfile.ZipFile(wheel) as files:
            used = [
                name for name in files.namelist() if UNUSED.isdisjoint(PurePosixPath(name).parts)
            ]
            files.extractall(folder / "libraries", used)
    shutil.unpack_archive(pyodide / "python_stdlib.zip", folder / "stdlib")
    (folder / "compile.mjs").write_text(COMPILE, "utf-8")
    _run(folder, "node", "compile.mjs")

    stdlib = io.BytesIO()
    with zipfile.ZipFile(stdlib, "w") as files:
        for name, content in _compiled(folder / "stdlib").items():
            files.writestr(zipfile.ZipInfo(name), content)
    engine = {name: (pyodide / name).read_bytes() for name in ENGINE}
    parts = {
        "engine": archive(engine | {"python_stdlib.zip": stdlib.getvalue()}),
        "libraries": archive(_compiled(folder / "libraries")),
    }
    return f"{NOTICE}self.linregRuntime = {json.dumps(parts)};\n"


def _compiled(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyi", ".pxd", ".a")
    }


def _run(folder: Path, program: str, *arguments: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise Unavailable(f"{program} was not found. Install Node.js (nodejs.org), which has it.")
    run = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if run.returncode:
        command = " ".join([Path(program).name, *arguments[:3]])
        said = "\n".join(f"    {line}" for line in run.stderr.strip().splitlines()[-6:])
        raise Unavailable(f"`{command}` failed, and said:\n{said}")
