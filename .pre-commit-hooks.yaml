# The extra index has the CPU build of torch: on Linux, the one on PyPI brings gigabytes of CUDA.

- id: revlsp
  name: revlsp
  description: List the staged revisions that change the meaning of the prose.
  entry: revlsp check --staged
  args: [--fail-on=never]
  language: python
  additional_dependencies: ["--extra-index-url=https://download.pytorch.org/whl/cpu"]
  stages: [pre-commit]
  # One run over all that is staged, so that text moved between files is seen as a move.
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: revlsp-message
  name: revlsp message
  description: Draft the commit message from the staged revisions.
  entry: revlsp hook run
  language: python
  additional_dependencies: ["--extra-index-url=https://download.pytorch.org/whl/cpu"]
  stages: [prepare-commit-msg]
  always_run: true
  minimum_pre_commit_version: 3.2.0
