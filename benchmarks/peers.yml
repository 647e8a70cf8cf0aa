# The tools that Crownwise is measured against, in an environment of their own.
name: crownwise-peers
channels:
  - conda-forge
dependencies:
  - python=3.11
  - gdal
  - pytorch-cpu
  - scikit-learn
  - torchvision=*=cpu*
  - pip
  - pip:
      - arosics
      - deepforest
      - geodeep
