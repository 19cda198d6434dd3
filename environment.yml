# conda env create -f environment.yml && conda activate biasbook
# The dependencies are listed once, in pyproject.toml. Conda supplies Python and a small build of PyTorch.
name: biasbook
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch-cpu
  - pip
  - pip:
      - --editable .[all,dev]
