name: crownwise
channels:
  - conda-forge
dependencies:
  - python=3.11
  - qgis=3.44
  - libopenblas # QGIS links to it, but does not ask for it where torch brings MKL.
  # The engine, as in requirements/. Any other OpenCV build would bring Qt 6.
  - distributed
  - jinja2
  - matplotlib-base
  - numpy
  - onnx
  - onnxruntime=*=*cpu*
  - py-opencv=*=headless*
  - pyogrio
  - pyproj
  - rasterio
  - scikit-learn
  - scipy
  - shapely>=2
  # Training
  - pytorch-cpu
  - pyyaml
  - safetensors
  - timm
  - torchvision=*=cpu*
  # Installs the checks and Torch-Pruning, from requirements/
  - pip
