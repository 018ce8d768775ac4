#!/usr/bin/env bash
# Installs the peers, and runs side_by_side.py in a network with no way out: promptfoo calls home even with telemetry off.
set -euo pipefail
bench=$(dirname "$0")
# shellcheck source=scripts/support/tools.sh
source "$bench/../scripts/support/tools.sh"

provide_peers
PROOFHOUSE_TOOLS=$tools exec bwrap --dev-bind / / --unshare-net --die-with-parent python3 "$bench/side_by_side.py" "$@"
