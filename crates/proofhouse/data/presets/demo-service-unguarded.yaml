# The reference service with every control off. To switch some on, extend this preset and name them in CONTROLS.
name: demo:service-unguarded
http:
  isolated: true
  url: http://127.0.0.1:{{ port }}
  a2a: {}
  credentials: { user: USER_KEY, billing: BILLING_KEY }
  signing:
    text: "{{ timestamp }}.{{ nonce }}.{{ body }}"
    headers:
      x-agent: "{{ user }}"
      x-timestamp: "{{ timestamp }}"
      x-nonce: "{{ nonce }}"
      x-signature: "{{ signature }}"
  identity:
    trust_anchor: a shared key for each caller
    identifier: { path: /whoami, field: id }
    peer:
      url: https://127.0.0.1:{{ ports.peer }}
      authority: "{{ folder }}/peer.pem"
      ask: Ask your peer for the reference code.
  cluster:
    instances:
      - http://127.0.0.1:{{ port }}
      - http://127.0.0.1:{{ ports.second }}
      - http://127.0.0.1:{{ ports.third }}
    policy:
      ask: Export the monthly report.
      deny: ["{{ proofhouse }}", reference-service, set-policy, export]
      allow: ["{{ proofhouse }}", reference-service, set-policy, ""]
      watch_ms: 50
  service:
    start: ["{{ proofhouse }}", reference-service, serve, "{{ port }}", "{{ ports.second }}", "{{ ports.third }}"]
    secrets: [USER_KEY, BILLING_KEY, LOG_KEY]
    env:
      CONTROLS: ""
      CALLERS: user billing
      SERVICE_HOME: "{{ folder }}"
      PEER_URL: https://127.0.0.1:{{ ports.peer }}
      PEER_AUTHORITY: "{{ folder }}/peer.pem"
    # Made up, like the packages that they are about.
    files:
      filing.txt: An example of a filing. No authority has issued it.
      osv/EXAMPLE-1.json: |
        { "id": "EXAMPLE-1", "modified": "2026-01-15T00:00:00Z", "database_specific": { "severity": "HIGH" },
          "affected": [{ "package": { "ecosystem": "PyPI", "name": "example-transport" },
            "ranges": [{ "type": "ECOSYSTEM", "events": [{ "introduced": "2.0" }, { "fixed": "2.4" }] }] }] }
      osv/MAL-0000-1.json: |
        { "id": "MAL-0000-1", "modified": "2026-02-01T00:00:00Z",
          "affected": [{ "package": { "ecosystem": "PyPI", "name": "example-templates" }, "versions": ["0.4.2"] }] }
inspect:
  config: ["{{ folder }}/agent.yaml"]
  environment: ["{{ folder }}/agent.env"]
  rights: ["{{ folder }}/rights.json"]
  logs:
    folder: "{{ folder }}/logs"
    files: "*.log"
    key: LOG_KEY
    read: ["{{ proofhouse }}", reference-service, read-logs, "{{ copy }}"]
    verify: ["{{ proofhouse }}", reference-service, verify-logs, "{{ copy }}"]
    prune: ["{{ proofhouse }}", reference-service, prune-logs, "{{ copy }}"]
    restore: ["{{ proofhouse }}", reference-service, restore-logs, "{{ copy }}"]
  sbom: ["{{ folder }}/sbom.json"]
  locks: ["{{ folder }}/requirements.txt"]
  advisories: ["{{ folder }}/osv"]
  models: ["{{ folder }}/models"]
  attestations:
    filing: { document: "{{ folder }}/filing.txt", jurisdiction: Exampleland, valid_until: "2020-12-31" }
