"""Make, run and store the notebooks.

python -m tools.build_notebooks            all of them
python -m tools.build_notebooks 03 lec     those whose names begin like this
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from pathlib import Path

import nbformat

from linreg_helpers.jupyter.reopening import drop_dead_views
from linreg_helpers.language import LANGUAGES
from linreg_helpers.publish.export import kernel_for
from tools.editions import ROOT, SOURCES, edition, path_of


def build(source: Path, language: str) -> Path:
    notebook, path = edition(source, language), path_of(source, language)
    metadata = deepcopy(notebook.metadata)  # the kernel adds its versions and widgets
    kernel_for(notebook).execute()
    notebook.metadata = metadata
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
        for is_lesson in (True, False):  # the lecture and the formula sheet run the stored lessons
            batch = [source for source in sources if source.name[0].isdigit() == is_lesson]
            jobs = [pool.submit(build, source, code) for source in batch for code in languages]
            for job in jobs:
                print(job.result().relative_to(ROOT), flush=True)


if __name__ == "__main__":
    main()
