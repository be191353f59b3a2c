"""Pyodide and the judge's libraries as scripts: a page on a disk can load those, but not fetch.

One script holds the modules that the course needs. A second holds all the others, and a page loads
it only when Python asks for one of them. Both are built once, from what npm and pip download, and
kept in the user's cache.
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
from collections.abc import Callable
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
    "mdit-py-plugins==0.8.0",
    "mdurl==0.1.2",
    "mpmath==1.3.0",
    "numpy==2.6.0",
    "sympy==1.14.0",
]
# The first script holds these modules, and all that they import.
NEEDED = [
    *("base64", "compression.zstd", "difflib", "graphlib", "hashlib", "html", "json", "pathlib"),
    *("statistics", "uuid", "xml.etree.ElementTree"),
    *("latex2mathml.converter", "lazy_loader", "markdown_it", "mdit_py_plugins.dollarmath"),
    *("numpy.ma", "numpy.typing"),
    # SymPy imports these when it first needs them.
    "sympy.assumptions.wrapper",
    "sympy.concrete.delta",
    "sympy.matrices.expressions.applyfunc",
    "sympy.physics.units",
    "sympy.sets.setexpr",
    "sympy.tensor.array.array_derivatives",
    "sympy.tensor.array.expressions.arrayexpr_derivatives",
    "sympy.tensor.array.expressions.from_array_to_matrix",
    "sympy.tensor.array.expressions.from_indexed_to_array",
    "sympy.tensor.array.expressions.from_matrix_to_array",
    "sympy.tensor.tensor",
]
EDITION = 2  # of the scripts' format
_DIGEST = sha256(repr([PYODIDE, WHEELS, NEEDED, EDITION]).encode()).hexdigest()[:8]
NAME = f"checker-{_DIGEST}.js"
REST = f"libraries-{_DIGEST}.js"
NOTICE = (
    f"/* {PYODIDE} (MPL-2.0; source at github.com/pyodide/pyodide), with CPython (PSF-2.0), and\n"
    f"   {', '.join(WHEELS)},\n   whose licences are packed with them. */\n"
)
ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
UNUSED = {"tests", "benchmarks", "f2py", "include", "_examples", "_pyinstaller", "RECORD"}
IN_PYODIDE = """
import { loadPyodide } from "./package/pyodide.mjs";
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/python", ".");
python.runPython(python.FS.readFile("/python/task.txt", { encoding: "utf8" }));
"""
# Compiling in the reader's browser would take longer than all the rest of the start.
COMPILE = f"""
import json, sys
sys.path.append("/python/libraries")
for name in {NEEDED}: __import__(name)
with open("/python/imported.json", "w") as file: json.dump(list(sys.modules), file)
from compileall import compile_dir
assert compile_dir("/python", legacy=True, quiet=1, optimize=2)
"""
# Zstandard saves a quarter on gzip. Browsers and Python before 3.14 lack it, but Pyodide has it.
COMPRESS = """
from compression import zstd
from pathlib import Path
file = Path("/python/packed")
file.write_bytes(zstd.compress(file.read_bytes(), 19))
"""


class Unavailable(Exception):
    """Why the runtime cannot be had."""


def cached(name: str = NAME) -> Path:
    """The script called NAME or REST."""
    cache = user_cache_path("linreg-lessons")
    if not (cache / name).exists():
        print("Getting the checker's runtime. This is done once, and takes a minute.", flush=True)
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as temporary:
            for script, parts in _build(Path(temporary)).items():
                built = Path(temporary) / script
                built.write_text(f"{NOTICE}self.linregRuntime = {json.dumps(parts)};\n", "utf-8")
                built.replace(cache / script)
    return cache / name


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def archive(
    files: dict[str, bytes], compress: Callable[[bytes], bytes] = _gzipped
) -> dict[str, Any]:
    """Files as JSON, for worker.js."""
    sizes = [[name, len(content)] for name, content in files.items()]
    return {"sizes": sizes, "base64": base64.b64encode(compress(b"".join(files.values()))).decode()}


def download_pyodide(folder: Path) -> Path:
    _run(folder, "npm", "pack", PYODIDE, "--ignore-scripts", "--fetch-retries=1")
    (folder / "package").mkdir()
    with tarfile.open(next(folder.glob("pyodide-*.tgz"))) as package:
        for name in (f"package/{file}" for file in [*ENGINE, "python_stdlib.zip"]):
            (folder / name).write_bytes(cast(IO[bytes], package.extractfile(name)).read())
    return folder / "package"


def _build(folder: Path) -> dict[str, Any]:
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
    _run_in_pyodide(folder, COMPILE)
    imported = set(json.loads((folder / "imported.json").read_bytes()))

    def zstandard(content: bytes) -> bytes:
        (folder / "packed").write_bytes(content)
        _run_in_pyodide(folder, COMPRESS)
        return (folder / "packed").read_bytes()

    stdlib, more_stdlib = _needed_and_rest(folder / "stdlib", imported)
    libraries, more_libraries = _needed_and_rest(folder / "libraries", imported)
    engine = {name: (pyodide / name).read_bytes() for name in ENGINE}
    return {
        NAME: {
            "engine": archive(engine | {"python_stdlib.zip": _zipped(stdlib)}),
            "libraries": archive(libraries, zstandard),
            "absent": [_module_name(path) for path in more_stdlib | more_libraries],
        },
        REST: {
            "engine": archive({"python_stdlib.zip": _zipped(stdlib | more_stdlib)}),
            "libraries": archive(more_libraries, zstandard),
            "absent": [],
        },
    }


def _needed_and_rest(folder: Path, imported: set[str]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The compiled files under `folder`. Data and licences count as needed."""
    needed: dict[str, bytes] = {}
    rest: dict[str, bytes] = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        is_source = path.suffix in (".py", ".pyi", ".pxd", ".a")
        if path.is_file() and not is_source and "__pycache__" not in path.parts:
            is_spare = path.suffix in (".pyc", ".so") and _module_name(name) not in imported
            (rest if is_spare else needed)[name] = path.read_bytes()
    return needed, rest


def _module_name(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for name, file in files.items():
            zipped.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()


def _run_in_pyodide(folder: Path, code: str) -> None:
    (folder / "run.mjs").write_text(IN_PYODIDE, "utf-8")
    (folder / "task.txt").write_text(code, "utf-8")
    _run(folder, "node", "run.mjs")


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
