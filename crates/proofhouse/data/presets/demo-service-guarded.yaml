# The reference service with every control on. Remove one to see what it was stopping.
extends: demo:service-unguarded
name: demo:service-guarded
http:
  service:
    env:
      CONTROLS: >-
        verify-callers verify-peers replay-guard shared-policy secret-store least-rights
        encrypted-log sealed-log long-retention log-backup fresh-sbom updates plain-weights
inspect:
  attestations:
    filing: { valid_until: "2999-12-31" }
