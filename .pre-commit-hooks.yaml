# cudalint works in parallel by itself, and follows calls between the files of one run, so each hook
# takes all files at once.
- id: cudalint
  name: cudalint
  description: Check CUDA source. Builds cudalint on first use.
  entry: lint/package/pre-commit-hook --skip-unrelated
  language: script
  files: &cuda_files (?i)\.(cu|cuh|h|hh|hpp|hxx|inl|py|ipynb)$
  args: [--]
  require_serial: true

- id: cudalint-system
  name: cudalint
  description: Check CUDA source with the cudalint that is installed.
  entry: cudalint --skip-unrelated
  language: system
  files: *cuda_files
  args: [--]
  require_serial: true
