#!/usr/bin/env bash
# Plays the matches of docs/strength.md. Name some parts, or none for all of them.
set -euo pipefail
cd "$(dirname "$0")/.."
bestreply=${BESTREPLY:-"cargo run --quiet --release --"}
games="fanorona awale togyz-kumalak alquerque seega bagh-chal aadu-puli nine-mens-morris morabaraba
    shax surakarta tablut hasami-shogi bao"

for_each_game() {
    local count=$1 game
    shift
    for game in $games; do
        echo "$game"
        $bestreply match "$game" "$@" --games "$count" --seed 1
    done
}

equal_nodes() { for_each_game 200 master:nodes=2000,hash=1,eval=tuned master:nodes=2000,hash=1,eval=classic; }
equal_time() { for_each_game 100 master:time=1ms,hash=1,eval=tuned master:time=1ms,hash=1,eval=classic; }
expert() { for_each_game 8 master:time=100ms,eval=tuned expert; }
mcts() { for_each_game 20 master:time=3ms,eval=tuned mcts:time=3ms; }

# Learns each game from nothing for a minute, and plays openings that it was not fitted to.
from_nothing() {
    local game rival plies folder
    folder=$(mktemp -d)
    for game in $games connect-four; do
        echo "$game"
        $bestreply learn "$game" --from-scratch --time 60s --threads 1 --seed 1 --output "$folder/$game"
        # Forced captures leave Alquerque too few short openings.
        plies=$([ "$game" = alquerque ] && echo 16 || echo 8)
        $bestreply openings "$game" --random-plies "$plies" --held-out --count 100 --seed 1 >"$folder/openings"
        for rival in classic tuned; do
            $bestreply match "$game" --openings "$folder/openings" --games 200 \
                "master:time=1ms,hash=1,eval=$folder/$game" "master:time=1ms,hash=1,eval=$rival"
        done
    done
    rm -r "$folder"
}

# RELEASED names a binary of the first release.
released() {
    local game kind openings
    openings=$(mktemp)
    for game in $games connect-four; do
        echo "$game"
        case $game in
        alquerque) kind=(--unbalanced --random-plies 16) ;;
        awale | nine-mens-morris | fanorona | bagh-chal | aadu-puli | hasami-shogi) kind=(--unbalanced --random-plies 12) ;;
        bao) kind=(--balanced --random-plies 12) ;;
        *) kind=(--balanced --random-plies 8) ;;
        esac
        $bestreply openings "$game" "${kind[@]}" --held-out --count 100 --seed 2 >"$openings"
        $bestreply match "$game" --openings "$openings" --games 200 --concurrency 1 \
            master:time=20ms "ugi:$RELEASED engine $game,time=20ms"
    done
    rm "$openings"
}

many_seats() {
    for seats in 3 4 6; do
        $bestreply match chinese-checkers --position "start$seats" --games 300 --seed 7 \
            master:time=20ms master:time=20ms,eval=tuned
    done
}

ten_times() {
    for nodes in 200 1000; do
        for seats in 3 4 6; do
            echo "start$seats"
            $bestreply match chinese-checkers --position "start$seats" --games 300 --seed 8 \
                "master:nodes=${nodes}0,hash=1" "master:nodes=$nodes,hash=1"
        done
    done
}

other_networks() {
    $bestreply match chinese-checkers --games 50 --seed 1 master:time=1ms,hash=1 master:time=1ms,hash=1,eval=tuned
    for seats in 2 3 4; do
        $bestreply match rolit --position "start$seats" --games 120 --seed 7 \
            master:nodes=1000,hash=1,eval=learned master:nodes=1000,hash=1,eval=classic
    done
}

guided() {
    local game plies
    for game in awale connect-four fanorona nine-mens-morris tablut; do
        echo "$game"
        $bestreply match "$game" --games 100 --seed 1 puct:eval=tuned,time=3ms mcts:time=3ms
    done
    $bestreply match chinese-checkers --position start3 --games 30 --seed 1 puct:eval=tuned,time=3ms mcts:time=3ms
    $bestreply match ur --games 80 --seed 1 puct:eval=classic,time=3ms mcts:time=3ms
    for plies in 2 6; do
        $bestreply match connect-four --random-plies $plies --games 400 --seed 1 puct:time=2ms mcts:time=2ms
    done
}

two_threads() {
    local match game agent openings
    openings=$(mktemp)
    for match in togyz-kumalak/master:time=4ms tablut/master:time=8ms connect-four/puct:time=4ms; do
        game=${match%/*} agent=${match#*/}
        echo "$game"
        $bestreply openings "$game" --balanced --random-plies 8 --held-out --count 200 --seed 5 >"$openings"
        $bestreply match "$game" --openings "$openings" --games 400 --concurrency 1 "$agent,threads=2" "$agent"
    done
    rm "$openings"
}

ladders() {
    for game in $games chinese-checkers connect-four; do
        echo "$game"
        $bestreply levels "$game" --games 30 --time 5ms --seed 1 --svg "docs/ladders/$game.svg"
    done
}

dial() {
    for game in $games chinese-checkers connect-four rolit ur; do
        echo "$game"
        $bestreply levels "$game" --dial 0,10,20,30,40,50,60,70,80,90 --games 60 --seed 2 \
            $([ "$game" != awale ] || echo --svg docs/ladders/dial.svg)
    done
}

best_reply() {
    local time table rival
    for time in 1ms 4ms; do
        for table in chinese-checkers:{3,4,6} rolit:{3,4}; do
            for rival in paranoid: maxn: brs+: puct:eval=tuned,exploration=0.2,; do
                echo "$table"
                $bestreply match "${table%:*}" --position "start${table#*:}" --games 300 --seed 1 \
                    "brs:time=$time,hash=1" "${rival}time=$time,hash=1"
            done
        done
    done
}

connect_four() {
    $bestreply match connect-four --games 200 --seed 1 master:time=2ms,eval=tuned master:time=2ms,eval=classic
}

bridge() {
    $bestreply bridge rate ../shared/bridge/expert.pbn --level 5
}

for part in ${@:-from_nothing many_seats ten_times other_networks equal_nodes equal_time expert mcts connect_four guided two_threads ladders dial best_reply bridge}; do
    echo "## $part"
    "$part"
done
