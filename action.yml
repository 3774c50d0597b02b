name: revlsp
description: Annotate the revisions in a pull request or a push that changed the meaning of its prose.
branding:
  icon: edit-3
  color: orange

inputs:
  fail-on:
    description: What fails the job - misdescribed, macro, micro or never.
    default: misdescribed
  min-type:
    description: The least significant type to report - macro, micro, meaning-preserving or formal.
    default: micro
  base:
    description: The revision to compare with. By default, the pull request's target or the push's previous commit.
    default: ""
  paths:
    description: Files or folders to check, one a line. By default, all prose.
    default: ""
  multilingual:
    description: Set to true to cache the model for languages other than English too.
    default: "false"

outputs:
  sarif:
    description: The path of the report in SARIF.
    value: ${{ steps.check.outputs.sarif }}
  html:
    description: The path of the report as a page.
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install revlsp with the CPU build of torch
      shell: bash
      # Outside the checkout, whose files must not be taken for Python modules.
      working-directory: ${{ runner.temp }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv revlsp-venv
        bin="$PWD/revlsp-venv/bin"
        [ -d "$bin" ] || bin="$PWD/revlsp-venv/Scripts"
        install=("$bin/python" -m pip install --quiet --constraint "$GITHUB_ACTION_PATH/constraints.txt")
        "${install[@]}" --index-url https://download.pytorch.org/whl/cpu torch
        "${install[@]}" "$GITHUB_ACTION_PATH"
        echo "revlsp=$bin/revlsp" >> "$GITHUB_OUTPUT"
        # The cache's key is the set of commits to which the base models are pinned.
        pins=$(grep -rhoE --include='*.py' '"[0-9a-f]{40}"' "$GITHUB_ACTION_PATH/models" | sort -u)
        echo "models=$(git hash-object --stdin <<< "$pins")" >> "$GITHUB_OUTPUT"

    - id: models
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/revlsp-models
        key: revlsp-models-${{ runner.os }}-${{ inputs.multilingual }}-${{ steps.install.outputs.models }}

    # Fetched and saved before the check, so that a failing or prose-free run still fills the cache.
    - if: steps.models.outputs.cache-hit != 'true'
      name: Download the models
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        REVLSP: ${{ steps.install.outputs.revlsp }}
        HF_HOME: ${{ runner.temp }}/revlsp-models
        FETCH: ${{ inputs.multilingual == 'true' && '--fetch-all' || '--fetch' }}
      run: '"$REVLSP" doctor "$FETCH"'

    - if: steps.models.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/revlsp-models
        key: ${{ steps.models.outputs.cache-primary-key }}

    - id: history
      name: Fetch the history back to the base
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --unshallow origin '+refs/heads/*:refs/remotes/origin/*' "$(git rev-parse HEAD)"
        fi
        # A new branch has no previous commit, and a forced push takes it out of the history.
        if [ -z "$BASE" ] && [ "$GITHUB_EVENT_NAME" = push ] && ! git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
          if [ "$GITHUB_REF_NAME" = "$DEFAULT_BRANCH" ]; then
            git fetch --quiet origin "$BEFORE" || true
          else
            BASE="origin/$DEFAULT_BRANCH"
          fi
        fi
        echo "base=$BASE" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check the prose
      shell: bash
      env:
        REVLSP: ${{ steps.install.outputs.revlsp }}
        HF_HOME: ${{ runner.temp }}/revlsp-models
        BASE: ${{ steps.history.outputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        MIN_TYPE: ${{ inputs.min-type }}
        PATHS: ${{ inputs.paths }}
      run: |
        arguments=(--fail-on "$FAIL_ON" --min-type "$MIN_TYPE")
        [ -z "$BASE" ] || arguments+=(--base "$BASE")
        arguments+=(--)
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<< "$PATHS"

        status=0
        "$REVLSP" check --format github "${arguments[@]}" || status=$?
        # The other formats are answered from the cache, and would only repeat the same errors.
        "$REVLSP" check --format markdown "${arguments[@]}" >> "$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        for format in sarif html; do
          "$REVLSP" check --format "$format" "${arguments[@]}" > "$RUNNER_TEMP/revlsp.$format" 2>/dev/null || true
          echo "$format=$RUNNER_TEMP/revlsp.$format" >> "$GITHUB_OUTPUT"
        done
        exit "$status"
