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
    edge-512)
      learn 25 25 0.7 --style-bonus 3000
      learn 175 50 0.7
      learn 225 50 0.95 --rate 0.25
      ship 60000 8
      ;;
    edge-1024)
      learn 50 25 0.7 --style-bonus 3000
      learn 850 50 0.7
      learn 1100 50 0.95 --rate 0.25
      ship 97000 15
      ;;
    formations-1024)
      games=$folder/block.txt
      [ -e "$games" ] || cargo xtask measure formation eda3cb9221000001 --games "$games"
      learn 150 10 0.7 --starts "$games" --blocks 0.6 --style-bonus 3
      learn 180 30 0.7 --starts "$games" --blocks 0.75
      learn 270 30 0.9 --starts "$games" --blocks 0.75 --rate 0.3
      learn 330 30 0.9 --starts "$games" --blocks 0.9 --rate 0.3
      learn 360 30 1 --starts "$games" --blocks 0.9 --rate 0.08
      ship 140000 6 --starts "$games" --blocks 0.9 --bias 0.75
      ;;
    2x4)
      learn 40 10 0.7
      learn 50 10 0.95 --rate 0.25
      ship 28000 4
      ;;
    3x3)
      learn 100 20 0.7 --optimism 250000
      learn 130 10 0.95 --rate 0.25
      ship 45000 8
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
