# shellcheck shell=bash
# Sourced by each step, which then runs at the project's root with a scratch directory in $work.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/heapside
# Where .ci/images leaves the images, and the release jar that they hold.
images=$PWD/target/images
mkdir -p "$cache"
work=$(mktemp -d)
started=()
trap 'stop; rm -rf --one-file-system "$work"' EXIT

fail() {
  echo "FAILED: $*" >&2
  [ -z "${log:-}" ] || tail -n 30 "$log" >&2
  exit 1
}

# expect WHAT EXPECTED ACTUAL
expect() {
  [ "$2" = "$3" ] || fail "$1: expected '$2', but got '$3'"
}

# Steps run side by side, so they take turns to install.
debian() {
  flock 9
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
} 9>"$cache/debian.lock"

# unpacked ARCHITECTURE PACKAGE...: prints a root that holds just these packages of Debian.
unpacked() (
  set -e
  root=$cache/$(tr ' ' _ <<<"$*")
  if [ ! -d "$root" ]; then
    cd "$(mktemp -d -p "$work")"
    mkdir -p lists/partial
    options=(-qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o APT::Sandbox::User=root
      -o "Dir::State::Lists=$PWD/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$PWD")
    apt-get "${options[@]}" update >&2
    apt-get "${options[@]}" download "${@:2}" >&2
    for package in *.deb; do
      dpkg --extract "$package" root
    done
    mv root "$root"
  fi
  echo "$root"
)

# Prints the directory that holds these packages of conda-forge.
conda() {
  local prefix
  flock 9
  prefix=$cache/$(tr ' =' '_-' <<<"$*")
  if [ ! -e "$prefix/.complete" ]; then
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2 || return
    touch "$prefix/.complete"
  fi
  echo "$prefix"
} 9>"$cache/conda.lock"

# Prints the home of a JDK of that feature version: the system's, or else conda-forge's.
jdk() {
  local home
  for home in /usr/lib/jvm/*; do
    if [ -x "$home/bin/jcmd" ] && grep -qs "^JAVA_VERSION=\"$1[.\"]" "$home/release"; then
      echo "$home"
      return
    fi
  done
  home=$(conda "openjdk=$1") && echo "$home/lib/jvm"
}

buildah() {
  command buildah --root "$images/store" --runroot "$images/run" --storage-driver overlay "$@"
}

# Runs a program in the background until `stop`, with its output in $log.
start() {
  log=$(mktemp -p "$work")
  "$@" >"$log" 2>&1 &
  started+=($!)
}

stop() {
  local pid
  for pid in "${started[@]}"; do
    kill -KILL "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
  done
  started=()
}

# Repeats a command until it succeeds, for as long as the last started program lives.
await() {
  local deadline=$((SECONDS + 240))
  until "$@" >/dev/null 2>&1; do
    if [ "$SECONDS" -gt "$deadline" ] || ! kill -0 "${started[-1]}" 2>/dev/null; then
      fail "no success with: $*"
    fi
    sleep 0.3
  done
}

# get TOKEN URL
get() {
  curl --silent --show-error --fail-with-body --max-time 200 --noproxy '*' \
    --header "Authorization: Bearer $1" "$2"
}

# main_job TOKEN ENGINE: lists the carts of the demo that was started last, by that engine.
# The demo opens after 15,000 customers, of whom 70% leave a cart behind, and has one checkout.
main_job() {
  local url reply
  await grep 'A shop is open' "$log"
  url=http://127.0.0.1:$(grep -oPm1 'listening on http://\S+:\K\d+' "$log")/heap/instances
  url="$url?engine=$2&maxPause=2m&limit=3"
  reply=$(get "$1" "$url&class=Cart") || fail "$reply"
  jq -e --arg engine "$2" '.scan.engine == $engine and .complete and .count > 10000 and .count < 13000
    and [.instances[].fields.number > 0] == [true, true, true]' <<<"$reply" >/dev/null || fail "$reply"
  reply=$(get "$1" "$url&class=Checkout&maxAge=1m") || fail "$reply"
  expect checkouts 1 "$(jq .count <<<"$reply")"
  reply=$(get "$1" "${url%%/heap/*}/native/methods?class=java.lang.Object") || fail "$reply"
  jq -e 'any(.methods[]; .symbol == "JVM_IHashCode")' <<<"$reply" >/dev/null || fail "$reply"
}
