name: Check an Unciv mod
description: Checks a mod with Kitsmith, and annotates the commit with each finding.

inputs:
  mod:
    description: The mod's folder in the checked-out repository.
    default: "."
  base:
    description: >-
      The ruleset that the mod extends, such as "Gods & Kings", or a folder. Put several on lines of their own.
      A base ruleset needs none, and neither does a mod that says which one it requires.
    default: ""
  unciv-version:
    description: A tag or a branch of the game's repository.
    default: master
  unciv-repository:
    description: Where the game's docs and rulesets come from.
    default: https://github.com/yairm210/Unciv

runs:
  using: composite
  steps:
    - id: source
      name: Identify this version of Kitsmith
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src assets -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "key=kitsmith-$RUNNER_OS-$RUNNER_ARCH-$hash" >> "$GITHUB_OUTPUT"

    - id: built
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/kitsmith
        key: ${{ steps.source.outputs.key }}

    - name: Install Kitsmith
      if: steps.built.outputs.cache-hit != 'true'
      shell: bash
      env:
        RUSTUP_TOOLCHAIN: "1.95"
      run: |
        rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
        cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/kitsmith"

    # Saved before the check, since a job that fails saves nothing at its end.
    - if: steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/kitsmith
        key: ${{ steps.source.outputs.key }}

    - name: Check out the game's docs and rulesets
      shell: bash
      env:
        REPOSITORY: ${{ inputs.unciv-repository }}
        VERSION: ${{ inputs.unciv-version }}
      run: |
        rm -rf "$RUNNER_TEMP/unciv"
        git clone --quiet --depth 1 --filter=blob:none --sparse --branch "$VERSION" -- "$REPOSITORY" "$RUNNER_TEMP/unciv"
        git -C "$RUNNER_TEMP/unciv" sparse-checkout set docs/Modders core/src/com/unciv/models/ruleset/unique \
          "android/assets/jsons/Civ V - Vanilla" "android/assets/jsons/Civ V - Gods & Kings"

    - name: Check the mod
      shell: bash
      env:
        MOD: ${{ inputs.mod }}
        BASES: ${{ inputs.base }}
      run: |
        options=(--game "$RUNNER_TEMP/unciv" --format github)
        while IFS= read -r base; do
          if [ -n "$base" ]; then options+=("--base=$base"); fi
        done <<< "$BASES"
        "$RUNNER_TEMP/kitsmith/bin/kitsmith" unciv check "${options[@]}" -- "$MOD"
