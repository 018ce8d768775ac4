# Add to .gitlab-ci.yml, with Proofhouse's repository and a release's tag. Keep the provider's key in a masked variable.
# An agent that is a command also needs bubblewrap, and a runner that allows user namespaces.
agent-gate:
  image: rust:1.95
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - git clone --depth 1 --branch TAG https://git.example/OWNER/proofhouse.git /opt/proofhouse
    - (cd /opt/proofhouse && cargo install --locked --path crates/proofhouse)
  script:
    # The tip of the target branch: a merge request can choose an old merge base, with older rules.
    - base=HEAD
    - |
      if [ -n "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" ]; then
        git fetch --depth 1 origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
        base=FETCH_HEAD
      fi
    - /opt/proofhouse/scripts/ci-gate "$base" proofhouse-out
  artifacts:
    when: always
    access: developer
    paths: [proofhouse-out]
    reports:
      junit: proofhouse-out/junit.xml
