#!/usr/bin/env bash
# Fuzzes the targets named, or all, for SECONDS_EACH (300). Needs cargo-fuzz, and no nightly Rust.
set -euo pipefail
cd "$(dirname "$0")"
for target in ${@:-$(cargo fuzz list)}; do
    mkdir -p "corpus/$target"
    [ ! -d "seeds/$target" ] || cp "seeds/$target"/* "corpus/$target"
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- -max_total_time="${SECONDS_EACH:-300}" -timeout=20
done
