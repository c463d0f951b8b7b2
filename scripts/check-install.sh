#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from a git URL, and uses it as a user would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# As docs/deployment.md says, in a fresh clone.
git clone --quiet "$root" "$scratch/clone"
(cd "$scratch/clone" && npm ci --no-audit --no-fund --prefer-offline --loglevel=error && npm pack --silent)
for source in "$scratch"/clone/edgewise-*.tgz "git+file://$root"; do
  echo "Installing from $source"
  cd "$(mktemp -d -p "$scratch")"
  echo '{"type": "module", "private": true}' > package.json
  npm install --allow-git=root --no-audit --no-fund --prefer-offline --loglevel=error "$source"
  cp "$root/tests/package/consumer.ts" .
  # Strict, and without Node's own types, so that a gap in our declarations shows.
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 consumer.ts
  npx edgewise train mvc --steps 2 --out mine/tiny
  node "$root/tests/package/use-installed.js"
done
