#!/bin/bash
# The settings of every shipped network. `crates/lab/train.sh FOLDER NAME...` trains those networks, with checkpoints in
# FOLDER, and puts them in FOLDER/weights.bin, which starts as a copy of the shipped file. A second run resumes.
set -euo pipefail
folder=$(mkdir -p "$1" && cd "$1" && pwd)
cd "$(dirname "$0")/../.."
[ -e "$folder/weights.bin" ] || cp src/engine/weights.bin "$folder"

train() { cargo xtask train "$network" "$folder/$network.checkpoint" "$@"; }
learn() { train learn --until "$1" --every "$2" --keep "$3" "${@:4}"; }
ship() { train export "$1" "$folder/weights.bin" --survey "$2" "${@:3}"; }
stretch=(--focus 0.2)
# A long stretch ends its training with a longer view, or its estimates would leave out the distant risks.
far=(--focus 0.2 --discount 0.001)

for network in "${@:2}"; do
  case $network in
    4x4)
      learn 100 50 0.7 --focus 0 --style-bonus 3000
      learn 2400 100 0.7
      learn 2900 100 0.95 --rate 0.5
      learn 3400 100 0.95 --rate 0.4
      learn 3700 100 1 --rate 0.15
      ship 598000 25
      ;;
    1024)
      learn 20 20 0.7 "${stretch[@]}" --style-bonus 300000 --optimism 8000
      learn 400 20 0.7 "${stretch[@]}"
      learn 700 20 0.7 "${stretch[@]}" --rate 0.5
      learn 1000 20 0.7 "${stretch[@]}" --rate 0.25
      learn 1200 20 0.8 "${stretch[@]}" --rate 0.12
      learn 1400 50 0.4 "${far[@]}" --rate 0.4
      learn 1500 50 0.6 "${far[@]}" --rate 0.15
      ship 270000 12 "${far[@]}" --bias 0.2
      ;;
    512)
      learn 20 20 0.7 "${stretch[@]}" --style-bonus 300000 --optimism 8000
      learn 120 20 0.7 "${stretch[@]}"
      learn 180 20 0.7 "${stretch[@]}" --rate 0.5
      learn 220 20 0.8 "${stretch[@]}" --rate 0.2
      ship 135000 10 "${stretch[@]}" --bias 0.5
      ;;
    256)
      learn 10 10 0.7 "${stretch[@]}" --style-bonus 300000 --optimism 8000
      learn 30 10 0.7 "${stretch[@]}"
      learn 50 10 0.8 "${stretch[@]}" --rate 0.3
      ship 30000 4 "${stretch[@]}" --bias 0.5
      ;;
    128)
      learn 10 10 0.7 "${stretch[@]}" --optimism 8000
      learn 20 10 0.8 "${stretch[@]}" --rate 0.3
      ship 12000 2 "${stretch[@]}" --bias 0.5
      ;;
    2x4)
      learn 40 10 0.7
      learn 50 10 0.95 --rate 0.25
      ship 28000 4
      ;;
    3x3)
      learn 60 10 0.7 --focus 0.2 --optimism 250000
      learn 80 10 0.8 --focus 0.2 --rate 0.25
      ship 50000 4
      ;;
    3x4)
      learn 20 10 0.7 --style-bonus 3000
      learn 200 20 0.7
      learn 260 20 0.95 --rate 0.25
      ship 90000 8
      ;;
    *)
      echo "$network is no network of this script" >&2
      exit 1
      ;;
  esac
done
