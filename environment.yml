# conda env create -f environment.yml, from this folder. pip takes the dependencies from pyproject.toml.
name: bueg
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      - .[notebook]
