#!/usr/bin/env bash
# Builds the Dockerfile with buildah, and gets a review answered from the image as its own user.
# Usage: run.sh [BASE_IMAGE | debootstrap]
set -euo pipefail
cd "$(dirname "$0")/../.."
command -v buildah >/dev/null || { echo "This needs buildah." >&2; exit 2; }

work=$(mktemp -d)
chmod 755 "$work"
trap 'rm -rf "$work"' EXIT
# chroot and vfs work inside a container too.
export BUILDAH_ISOLATION=chroot
tool() { buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"; }

base=${1:-$(sed -n 's/^ARG BASE_IMAGE=//p' Dockerfile)}
if [ "$base" = debootstrap ]; then
    debootstrap --variant=minbase --include=python3,python3-venv,ca-certificates bookworm "$work/root" >/dev/null
    empty=$(tool from scratch)
    tool add --quiet "$empty" "$work/root" /
    base=localhost/debootstrap
    tool commit --quiet --rm "$empty" "$base"
fi

# pip inside the build trusts what pip on this machine does.
trust=()
if [ -n "${PIP_CERT:-}" ]; then
    trust=(--volume "$PIP_CERT:/etc/ssl/certs/ca-certificates.crt:ro")
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n' >"$work/pip.conf"
    trust+=(--volume "$work/pip.conf:/etc/pip.conf:ro")
fi
tool build --build-arg "BASE_IMAGE=$base" "${trust[@]}" --tag localhost/muster .
tool run "$(tool from localhost/muster)" -- python3 - <tests/image/review.py
