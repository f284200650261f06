#!/usr/bin/env bash
# Rebuilds the page in web/server/page. Needs Node, Rust's wasm32-unknown-unknown target, and the
# wasm-bindgen command at the version in Cargo.lock.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}

for module in engine bridge; do
    # The remaps keep the builder's folders out of the module.
    RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
        cargo build --package "bestreply-web-$module" --target wasm32-unknown-unknown --profile web --locked
    wasm-bindgen --target web --omit-default-module-path --remove-name-section --remove-producers-section \
        --out-dir web/page/generated --out-name "$module" \
        "$target/wasm32-unknown-unknown/web/bestreply_web_$module.wasm"
    mv "web/page/generated/${module}_bg.wasm" "web/server/page/$module.wasm"
    rm "web/page/generated/${module}_bg.wasm.d.ts"
done

cd web/page
[ -d node_modules ] || npm ci
npm run build
