#!/usr/bin/env bash
# Measures the figures in docs/benchmarks.md and docs/strength.md, but for memory. It takes hours.
# Needs DDS (Debian's libdds-dev), `pip install open_spiel==2.0.2`, Node and Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."
ulimit -n 4096

cargo run --release --manifest-path peers/Cargo.toml --bin search
cargo run --release --manifest-path peers/Cargo.toml --bin bridge
python3 peers/openspiel.py
cargo run --release --package bestreply-benches --bin figures
benches/strength.sh

cargo build --release
export BESTREPLY=$PWD/target/release/bestreply
cd web/page && npm ci && npm run bench
