name: Proofhouse
description: Gates a change to an AI agent, by the settings of the base branch.
branding: { icon: shield, color: green }

# There is no input for a threshold, a waiver or a URL: a pull request could set it. See docs/reference/ci.md.
inputs:
  baseline:
    description: The folder of a stored run of the base branch, outside the checkout.
    default: ""
  baseline-artifact:
    description: >-
      In place of `baseline`, the name under which this workflow uploads `folder`. The newest one from a push to the base
      branch is the baseline, and carries the counts of the runs before it. The job needs the permission `actions: read`.
    default: ""
  working-directory:
    description: The folder that holds .proofhouse/.
    default: .
  program:
    description: >-
      A proofhouse program of this Action's version. By default it is downloaded from the release. Where there is none, as
      for a branch, it is built, which needs rustup.
    default: ""

outputs:
  gate:
    description: passed, failed, incomplete or error.
    value: ${{ steps.gate.outputs.gate }}
  folder:
    description: Holds run/, summary.md, junit.xml and results.sarif.
    value: ${{ steps.gate.outputs.folder }}

runs:
  using: composite
  steps:
    - if: inputs.program == ''
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/ci-install" "$ACTION_REPOSITORY" "$ACTION_REF" "$RUNNER_TEMP/proofhouse-program"

    - id: fetched
      if: inputs.baseline == '' && inputs.baseline-artifact != ''
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        BRANCH: ${{ github.base_ref || github.event.merge_group.base_ref || github.ref_name }}
        ARTIFACT: ${{ inputs.baseline-artifact }}
      run: |
        out=$(mktemp -d "$RUNNER_TEMP/proofhouse-baseline.XXXXXX")
        folder=$("$GITHUB_ACTION_PATH/scripts/ci-baseline" "${BRANCH#refs/heads/}" "$ARTIFACT" "$out")
        echo "folder=$folder" >>"$GITHUB_OUTPUT"

    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROOFHOUSE: ${{ inputs.program || format('{0}/proofhouse-program/bin/proofhouse', runner.temp) }}
        BASELINE: ${{ inputs.baseline || steps.fetched.outputs.folder }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
      run: |
        base=${QUEUE_BASE:-HEAD}
        [[ -z ${GITHUB_BASE_REF:-} ]] || base=refs/remotes/origin/$GITHUB_BASE_REF
        out=$(mktemp -d "$RUNNER_TEMP/proofhouse.XXXXXX")
        # What an agent says reaches the log, and must not be taken for a workflow command.
        token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
        echo "::stop-commands::$token"
        code=0
        "$GITHUB_ACTION_PATH/scripts/ci-gate" "$base" "$out" "$BASELINE" 2>&1 || code=$?
        echo "::$token::"
        case $code in 0) gate=passed ;; 1) gate=failed ;; 3) gate=incomplete ;; *) gate=error ;; esac
        printf 'gate=%s\nfolder=%s\n' "$gate" "$out" >>"$GITHUB_OUTPUT"
        [[ ! -f $out/summary.md ]] || cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"
        exit "$code"
