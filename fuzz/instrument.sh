#!/bin/sh
# Cargo's wrapper for rustc. Only the library reports its coverage, since its dependencies are fuzzed by their makers.
case "$*" in
*"--crate-name ringer "*"src/lib.rs"*)
    exec "$@" -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
        -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
        -Cllvm-args=-sanitizer-coverage-trace-compares
    ;;
*) exec "$@" ;;
esac
