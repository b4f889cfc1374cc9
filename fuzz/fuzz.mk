# Fuzzing and Valgrind. docs/limits.md says what each covers.

.PHONY: fuzz fuzzer test-valgrind

FUZZ_TARGETS ?= bsp obj gltf rules game_mod roster tuning cache replay multiview save save_values chat phrasebook qvm calls
FUZZ_SECONDS ?= 600
FUZZ := target/fuzz

# The dev profile is optimised, and checks for overflow.
fuzzer:
	built=$$(RUSTC_WORKSPACE_WRAPPER="$(CURDIR)/fuzz/instrument.sh" $(CARGO) build --target-dir $(FUZZ) --bench fuzz \
		--features libfuzzer-sys/link_libfuzzer --message-format=json-render-diagnostics) && \
		cp -f "$$(printf '%s' "$$built" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')" $(FUZZ)/fuzzer

# An input that panics, or takes over 20 seconds or 2 GiB, stops the run and is left in $(FUZZ).
fuzz: fuzzer
	set -e; for target in $(FUZZ_TARGETS); do \
		mkdir -p $(FUZZ)/corpus/$$target; \
		FUZZ_TARGET=$$target FUZZ_CORPUS=$(FUZZ)/corpus/$$target $(FUZZ)/fuzzer $(FUZZ)/corpus/$$target \
			-max_total_time=$(FUZZ_SECONDS) -timeout=20 -rss_limit_mb=2048 -print_final_stats=1 -artifact_prefix=$(FUZZ)/$$target-; \
	done

test-valgrind: target/c/tests-static target/c/minimal target/c/from-cpp
	set -e; for program in $^; do valgrind --error-exitcode=1 --leak-check=full $$program; done
