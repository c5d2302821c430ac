# CUDA is in cuda-environment.yml.
channels: [conda-forge]
dependencies:
  - cmake=4.4
  - ninja
  - pkg-config
  - gxx_linux-64=16
  - qt6-main=6.12
  - libgl-devel
  - libegl-devel
  - libopengl-devel
  - libopencv=4.13         # 5.0 and libvips need different versions of libaom
  - libblas=*=*netlib      # OpenCV links BLAS; this one is small and starts no threads
  - libvips=8.18
  - glib
  - libjpeg-turbo
  - isa-l
  - libtiff
  - libwebp-base
  - cli11
  - nlohmann_json
  # For development only:
  - clang-tools=22
  - clang-22               # has the built-in headers that clang-tidy needs
  - ccache
