channels: [conda-forge]
dependencies:
  - rattler-build
