# An environment of its own, because nvcc takes no GCC after 15 for the host's side of a .cu file.
channels: [conda-forge]
dependencies:
  - cuda-version=13.0      # the newest that driver 580 can compile PTX for
  - cuda-nvcc-impl
  - gxx_impl_linux-64=15
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-nvtx-dev
  - libnvjpeg-dev
  # For development only:
  - libnpp-dev
  - cuda-cuobjdump
