"""Make, run and store the notebooks.

python -m tools.build_notebooks            all of them
python -m tools.build_notebooks 03 lec     those whose names begin like this
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat

from linreg_helpers.jupyter.reopening import drop_dead_views
from linreg_helpers.language import LANGUAGES
from linreg_helpers.publish.export import kernel_for
from tools.editions import METADATA, ROOT, SOURCES, edition, path_of


def build(source: Path, language: str) -> Path:
    notebook, path = edition(source, language), path_of(source, language)
    kernel_for(notebook).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    drop_dead_views(notebook)
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("beginnings", nargs="*", default=[""])
    parser.add_argument("--lang", choices=LANGUAGES)
    chosen = parser.parse_args()
    sources = [source for source in SOURCES if source.name.startswith(tuple(chosen.beginnings))]
    languages = [chosen.lang] if chosen.lang else LANGUAGES
    with ProcessPoolExecutor(2) as pool:
        for is_lecture in (False, True):  # the lecture runs the stored lessons
            batch = [source for source in sources if (source.stem == "lecture") == is_lecture]
            jobs = [pool.submit(build, source, code) for source in batch for code in languages]
            for job in jobs:
                print(job.result().relative_to(ROOT), flush=True)


if __name__ == "__main__":
    main()
