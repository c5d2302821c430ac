channels: [conda-forge]
dependencies:
  - cmake
  - ninja
  - mold
  - pkg-config
  - gxx_linux-64=14
  - cuda-version=13.0      # the newest that driver 580 can compile PTX for
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-nvtx-dev
  - libnvjpeg-dev
  - qt6-main=6.11
  - libgl-devel
  - libegl-devel
  - libopengl-devel
  - libopencv=4.13
  - libblas=*=*netlib      # OpenCV links BLAS; this one is small and starts no threads
  - libvips=8.18
  - glib
  - libtiff
  - libexif
  - cli11
  - nlohmann_json
  # For development only:
  - libnpp-dev
  - cuda-cuobjdump
  - clang-tools=22
  - ccache
