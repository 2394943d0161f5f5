#!/usr/bin/env bash
# Builds the real Dockerfile with no Docker engine and no image registry, runs it, and races
# against it. Needs root, buildah, debootstrap, a free port 8000, and the project's .venv.
#
#   IMAGE_WORK     a folder in which to keep the base and the image (default: a temporary one)
#   DEBIAN_MIRROR  where debootstrap fetches from (default: its own)
set -euo pipefail
cd "$(dirname "$0")/.."
python=.venv/bin/python
address=127.0.0.1:8000

fail() { echo "$*" >&2 && exit 1; }
[ "$(id -u)" = 0 ] || fail "Run this as root: debootstrap and chroot need it."
for program in buildah debootstrap; do
  command -v $program >/dev/null || fail "$program is missing. Install it: apt-get install $program"
done
$python -c 'import socket; socket.create_server(("127.0.0.1", 8000))' 2>/dev/null ||
  fail "Port 8000 is in use, and the health check needs it."

scratch=$(mktemp -d)
work=${IMAGE_WORK:-$scratch}
data=$scratch/data
server=
trap '[ -z "$server" ] || stop; rm -rf --one-file-system "$scratch"' EXIT

store=(buildah --root "$work/images" --runroot "$work/run" --storage-driver vfs)
config() { "${store[@]}" inspect --type image mahjong | $python -c "
import json, sys
config = json.load(sys.stdin)['Docker']['config']
print(*config$1, sep='\n')"; }
new_container() {
  "${store[@]}" from --pull-never --name box mahjong >/dev/null
  "${store[@]}" config --volume /data- box # Or buildah mounts a volume of its own over ours.
}
inside() { "${store[@]}" run --isolation chroot --cap-drop all --volume "$data:/data" box -- "$@"; }
start() {
  # buildah does not pass signals on, so the server leaves its process id behind.
  # shellcheck disable=SC2016
  inside sh -c 'echo $$ >pid && exec "$@"' sh "${command[@]}" --host 127.0.0.1 &
  server=$!
  for _ in $(seq 60); do
    kill -0 $server || fail "The server did not start."
    inside "${health[@]}" 2>/dev/null && return
    sleep 1
  done
  fail "The health check never passed."
}
stop() {
  kill "$(cat "$data/pid")" || true
  wait "$server" || true
  server=
}

if [ ! -e "$work/base.ready" ]; then
  echo "== Making a base like the official one: Debian 13 and Python 3.13"
  rm -rf --one-file-system "$work/base"
  debootstrap --variant=minbase --include=python3,python3-venv,ca-certificates \
    trixie "$work/base" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >/dev/null
  rm -rf "$work/base/var/cache/apt/archives/"*.deb "$work/base/var/lib/apt/lists/"*_*
  touch "$work/base.ready"
fi
"${store[@]}" rm --all >/dev/null
"${store[@]}" rmi --all >/dev/null
"${store[@]}" from --name base scratch >/dev/null
"${store[@]}" add --quiet base "$work/base" /
"${store[@]}" config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin base
"${store[@]}" commit --quiet --rm --format docker base base >/dev/null

echo "== Building"
trusted=/etc/ssl/certs/ca-certificates.crt # The build trusts what this machine does.
"${store[@]}" bud --isolation chroot --pull-never --format docker --build-arg BASE=localhost/base \
  --volume "$trusted:$trusted:ro" --tag mahjong .
new_container
mapfile -t command < <(config "['Cmd']")
mapfile -t health < <(config "['Healthcheck']['Test'][1:]")

echo "== A volume that it cannot write stops it, with the cause"
mkdir -m 755 "$data"
refusal=$(inside timeout 60 "${command[@]}" --host 127.0.0.1 2>&1) && fail "It started."
echo "$refusal"
[[ $refusal == */data* && $refusal == *10001* ]] || fail "The path or the user id is not named."

echo "== It is not root, and holds only what a server needs"
# As Docker does, give the new volume the owner that the image has for that folder.
chown --reference "$("${store[@]}" mount box)/data" "$data"
[ "$(inside id -u)" = 10001 ] || fail "It runs as another user."
inside python3 -c "import mahjong_art.raster.preview_picture" || fail "It cannot draw previews."
for package in pytest pip; do
  inside python3 -c "import $package" 2>/dev/null && fail "It holds $package."
done
inside "${health[@]}" 2>/dev/null && fail "The health check passes with no server."

echo "== Racing, and backing up while it serves"
start
raced=$($python deploy/race.py $address)
echo "$raced"
$python -c "import httpx; httpx.get('http://$address/', trust_env=False).raise_for_status()"
# shellcheck disable=SC2016
inside sh -c 'nightly-backup /data/backups & # It never ends by itself.
  timeout 60 sh -c "until nightly-backup /data/backups --check 2>/dev/null; do sleep 1; done"
  kill $!'
inside nightly-backup /data/backups --check

echo "== The results outlive the container"
run=$(grep -oEm1 '[0-9a-f]{32}' <<<"$raced")
stored() { $python -c "import httpx; print(httpx.get('http://$address/api/v1/runs/$run', trust_env=False).text)"; }
before=$(stored)
stop
"${store[@]}" rm box >/dev/null
new_container
start
[[ $before == *played* && $(stored) == "$before" ]] || fail "The results were lost."

echo "$(inside du -sm /opt/mahjong | cut -f1) MiB over the base:"
"${store[@]}" images --format '{{.Name}} {{.Size}}'
echo "The image works."
