# In this folder: micromamba create -f environment.yml (or conda env create -f environment.yml),
# then activate least-squares and run: linreg-lessons open
name: least-squares
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - nodejs # for export
  - numpy>=2
  - pandas>=2.2
  - sympy>=1.14
  - pip
  - pip:
      - . # this package, with its few small dependencies
