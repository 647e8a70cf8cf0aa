# The tools that Crownwise is measured against, in an environment of their own.
name: crownwise-peers
channels:
  - conda-forge
dependencies:
  - python=3.11
  - gdal
  - pip
  - pip:
      - arosics
      - geodeep
