name: crownwise
channels:
  - conda-forge
dependencies:
  - python=3.11
  - qgis=3.44
  # The engine, as in requirements/. Any other OpenCV build would bring Qt 6.
  - jinja2
  - matplotlib-base
  - numpy
  - onnxruntime=*=*cpu*
  - py-opencv=*=headless*
  - pyogrio
  - pyproj
  - rasterio
  - scipy
  - shapely>=2
  # Training
  - onnx
  - pytorch-cpu
  - pyyaml
  - safetensors
  - timm
  - torchvision=*=cpu*
  # Installs the checks and Torch-Pruning, from requirements/
  - pip
