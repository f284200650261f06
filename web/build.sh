#!/usr/bin/env bash
# Rebuilds the page in web/server/page. Needs Node, Rust's wasm32-unknown-unknown target, and the
# wasm-bindgen command at the version in Cargo.lock.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}

# The remaps keep the builder's folders out of the module.
RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo build --package bestreply-web-engine --target wasm32-unknown-unknown --profile web --locked
wasm-bindgen --target web --omit-default-module-path --remove-name-section --remove-producers-section \
    --out-dir web/page/generated --out-name engine \
    "$target/wasm32-unknown-unknown/web/bestreply_web_engine.wasm"
mv web/page/generated/engine_bg.wasm web/server/page/engine.wasm
rm web/page/generated/engine_bg.wasm.d.ts

cd web/page
[ -d node_modules ] || npm ci
npm run build
