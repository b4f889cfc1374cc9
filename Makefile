# Everything is built under target/. README.md lists the targets that matter to a user.

CARGO ?= cargo
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g

# For another platform: TARGET=x86_64-pc-windows-gnu, or another of those in docs/installing.md.
PLATFORM := $(or $(TARGET),$(shell rustc -vV | sed -n 's/^host: //p'))
PROCESSOR := $(firstword $(subst -, ,$(PLATFORM)))
WINDOWS := $(findstring windows,$(PLATFORM))
ifdef TARGET
CC := $(subst -pc-windows-gnu,-w64-mingw32,$(subst -unknown,,$(TARGET:armv7-%=arm-%)))-gcc
export CARGO_TARGET_$(shell echo $(TARGET) | tr a-z- A-Z_)_LINKER := $(CC)
RELEASE_FLAGS := --target $(TARGET)
# A toolchain that lacks the platform's standard library builds it from rust-src.
ifeq ($(wildcard $(shell rustc --print target-libdir --target $(TARGET))),)
export RUSTC_BOOTSTRAP := 1
RELEASE_FLAGS += -Zbuild-std=std,panic_unwind
ifeq ($(TARGET),i686-pc-windows-gnu)
# Cargo does not build these two, with which a program there registers its unwinding tables.
RUST_SOURCE ?= $(shell rustc --print sysroot)/lib/rustlib/src/rust/library
STARTUP_OBJECTS := target/startup/rsbegin.o target/startup/rsend.o
export CARGO_TARGET_I686_PC_WINDOWS_GNU_RUSTFLAGS := -Lnative=target/startup
endif
endif
endif
# Cargo picks the dependencies' features for the packages that are named. Naming the tool's too, whether or not it is
# wanted, gives both one build of the library; only `make cli` compiles the tool's own dependencies.
RELEASE_FLAGS += --workspace

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Werror
# Without contraction the arena plays the same match on every processor.
C99_FLAGS := -std=c99 $(WARNINGS) -Wconversion -ffp-contract=off $(CFLAGS) -Iinclude
ifeq ($(PROCESSOR),i686)
# Floats as the library has them, and the stack's alignment that it counts on and an old engine does not keep.
C99_FLAGS += -msse2 -mfpmath=sse -mstackrealign
endif
C99 := $(CC) $(C99_FLAGS)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

RELEASE := $(or $(CARGO_TARGET_DIR),target)$(TARGET:%=/%)/release
STATIC_LIBRARY := $(RELEASE)/libringer.a
SYSTEM_LIBRARIES := $(if $(WINDOWS),-lws2_32 -luserenv -lntdll,-lpthread -ldl -lm)
LINK_STATIC := $(STATIC_LIBRARY) -Wl,--gc-sections $(SYSTEM_LIBRARIES) $(LDFLAGS)
LINK_SHARED := -L$(RELEASE) -lringer -Wl,-rpath,'$(abspath $(RELEASE))' -lpthread -lm $(LDFLAGS)

ARENA := $(filter-out %/main.c,$(wildcard examples-c/arena/*.c))
ADAPTER := $(wildcard hosts/quake3/*.c)
DROP_IN := $(wildcard hosts/quake3/drop-in/*.c)
C_TESTS := $(wildcard ffi-tests/*.c)
HEADERS := include/ringer.h include/ringer.hpp $(wildcard examples-c/arena/*.h hosts/quake3/*.h hosts/quake3/drop-in/*.h ffi-tests/*.h)
C_FILES := $(filter-out %/ringer.h,$(wildcard $(foreach folder,examples-c examples-c/* hosts/quake3 hosts/quake3/* ffi-tests ffi-tests/* packaging/* tests/server/* tests/trials tests/viewer benches/*,\
	$(folder)/*.c $(folder)/*.h $(folder)/*.cpp $(folder)/*.hpp))) include/ringer.hpp

# Engines disagree on what to call a processor, so the module is made under each name.
NAMES_i686 := x86 $(if $(WINDOWS),,i386)
NAMES_aarch64 := aarch64 arm64
NAMES_armv7 := arm
MODULES := $(patsubst %,target/quake3/qagame%.$(if $(WINDOWS),dll,so),$(or $(NAMES_$(PROCESSOR)),$(PROCESSOR)))
MODULE := $(firstword $(MODULES))
ifdef WINDOWS
# With none of the compiler's own DLLs, which a server does not have.
MODULE_FLAGS := -Ihosts/quake3 -shared -static -Wl,--exclude-libs=ALL
else
MODULE_FLAGS := -Ihosts/quake3 -shared -fPIC -Wl,--version-script=hosts/quake3/drop-in/exports.map -Wl,-z,defs
endif
BUILD_MODULE := $(C99) $(MODULE_FLAGS)

.PHONY: all library demo cli bench bench-physics bench-navigation bench-large-worlds bench-errands bench-cost bench-loading bench-crowd bench-bytecode modes soak quake3 header freeze replay-prior test test-rust test-c test-server test-physics test-viewer bench-replays test-all lint format clean always
.DELETE_ON_ERROR:

all: library

library: $(STATIC_LIBRARY)

# Cargo knows what is out of date, and leaves the file alone if nothing is. It makes the shared library too.
$(STATIC_LIBRARY): always $(STARTUP_OBJECTS)
	$(CARGO) build --release $(RELEASE_FLAGS) --lib

target/startup/%.o:
	@mkdir -p $(@D)
	rustc --target $(TARGET) --emit=obj -O $(RUST_SOURCE)/rtstartup/$*.rs -o $@

header:
	out=$$($(CARGO) check --lib --message-format=json | sed -n 's/.*"out_dir":"\([^"]*\/ringer-[^"]*\)".*/\1/p') && \
		cp "$$out/ringer.h" include/ && cp "$$out/Native.cs" hosts/unity/Runtime/Core/

UNIT_TESTS := $(CARGO) test --features cli --lib --config profile.dev.package.ringer.opt-level=0

# For a release: from now on, the headers and the public Rust interface may only be added to.
freeze:
	FREEZE=1 $(UNIT_TESTS) all_that_has_been_released
	RUSTC_BOOTSTRAP=1 $(CARGO) rustdoc --lib --target-dir target/freeze -- -Zunstable-options --output-format json \
		--document-hidden-items --document-private-items
	$(CARGO) run --example rust-api target/freeze/doc/ringer.json tests/version_$(subst .,_,$(VERSION:.0=))

# For a new version of the replay format only, since stored files depend on the result. REPLAYS names a folder of them.
replay-prior:
	REPLAYS="$(REPLAYS)" $(UNIT_TESTS) -- --ignored train_the_prior

demo: target/c/arena
	target/c/arena --rewind --record target/demo.replay --page "$(CURDIR)/target/demo.html"

cli: $(STARTUP_OBJECTS)
	$(CARGO) build --release $(RELEASE_FLAGS) --bins

# One after the other, even under -j, so that neither disturbs the other's times.
bench:
	$(MAKE) bench-physics
	$(MAKE) bench-navigation
	$(MAKE) bench-large-worlds
	$(MAKE) bench-errands
	$(MAKE) bench-replays
	$(MAKE) bench-demos
	$(MAKE) bench-cost
	$(MAKE) bench-loading
	$(MAKE) bench-crowd
	$(MAKE) bench-avoidance
	$(MAKE) bench-squads

# It needs openarena-server.
bench-physics: $(MODULE) target/quake3/probe.so target/quake3/clock.so
	$(CARGO) bench --features cli --bench physics

# Small and large, with lava, teleporters, doors, pads over a void and many curves. It needs librecast-dev.
bench-navigation: MAPS ?= oa_dm4 aggressor oa_dm1 wrackdm17 oasago2 am_thornish
bench-navigation: target/c/recast-peer
	$(CARGO) bench --bench navigation -- $< $(MAPS)
	$(CARGO) bench --bench navigation

target/c/recast-tiles: $(wildcard benches/large_worlds/*.cpp benches/large_worlds/*.hpp benches/recast/*.hpp)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(WARNINGS) $(CXXFLAGS) $(filter %.cpp,$^) -pthread -lRecast -lDetour -lDetourTileCache -o $@

# PARTS may name some of square, tower, yard and world. It needs librecast-dev.
bench-large-worlds: target/c/recast-tiles
	$(CARGO) bench --bench large_worlds -- $< $(PARTS)

target/c/recast-peer: benches/navigation/recast_peer.cpp $(wildcard benches/recast/*.hpp)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(WARNINGS) $(CXXFLAGS) $< -lRecast -lDetour -o $@

# It needs openarena-server.
bench-replays: MAPS ?= aggressor oa_dm4 oa_dm1 wrackdm17 oasago2 am_thornish
bench-replays: $(MODULE) target/quake3/stopwatch.so target/quake3/clock.so
	$(CARGO) bench --features cli --bench replays -- $(MAPS)
	$(CARGO) bench --features cli --bench replays

# It needs openarena-server, and maps for capture the flag.
.PHONY: bench-demos
bench-demos: MAPS ?= oa_ctf4ish oasago2 am_thornish
bench-demos: $(MODULE) target/quake3/stopwatch.so target/quake3/clock.so
	$(CARGO) bench --features cli --bench demos -- $(MAPS)

# It needs openarena-server.
bench-cost: MAPS ?= aggressor oasago2 am_thornish czest3ctf
bench-cost: $(MODULE) target/quake3/stopwatch.so target/quake3/clock.so target/rivals/1.0.so
	$(CARGO) bench --features cli --bench cost -- $(MAPS)
	$(CARGO) bench --features cli --bench cost -- target/rivals/1.0.so $(MAPS)
	$(CARGO) bench --features cli --bench cost

# It needs openarena-server.
bench-loading: MAPS ?= oa_thor
bench-loading: $(MODULE) target/quake3/clock.so
	$(CARGO) bench --features cli --bench loading -- $(MAPS)

# It needs openarena-server, and QVMS naming some mods' qagame.qvm files, so `make bench` leaves it out.
bench-bytecode: $(MODULE) target/quake3/clock.so
	$(CARGO) bench --features cli --bench bytecode -- $(QVMS)

bench-crowd: target/c/crowd
	$<

target/c/crowd: benches/crowd/crowd.c ffi-tests/steady/allocations.c $(ARENA) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) -DARENA_ROOM=32 -Iexamples-c/arena -Iffi-tests/steady $(COUNT_ALLOCATIONS) $(filter %.c,$^) $(LINK_STATIC) -o $@ \
		-Wl,--wrap=ringer_session_submit,--wrap=ringer_session_get_commands

# It needs openarena-server.
modes: $(MODULE) target/quake3/clock.so
	$(CARGO) bench --features cli --bench modes -- $(ARGS)

quake3: $(MODULES)

$(filter-out $(MODULE),$(MODULES)): $(MODULE)
	cp $< $@

$(MODULE): $(DROP_IN) $(ADAPTER) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(BUILD_MODULE) $(filter %.c,$^) $(LINK_STATIC) -o $@

target/c/arena: examples-c/arena/main.c $(ARENA) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) $(filter %.c,$^) $(LINK_STATIC) -o $@

target/c/minimal: examples-c/minimal.c $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) $< $(LINK_SHARED) -o $@

test: test-rust test-c

test-all: test test-server test-viewer test-installed test-csharp test-avoidance test-trials test-squads test-characters test-tune

RUST_TESTS := $(filter-out server,$(patsubst tests/%/main.rs,%,$(wildcard tests/*/main.rs)))

# The unit tests are quick, and optimising a second copy of the library for them is not.
test-rust:
	$(CARGO) test --features cli $(addprefix --test ,$(RUST_TESTS))
	$(UNIT_TESTS)

TEST_PROGRAMS := $(addprefix target/c/,tests-static tests-shared tests-sanitized steady rewind pickups minimal from-cpp version-1/hill version-1/sizes)

test-c: $(TEST_PROGRAMS) target/c/arena target/c/version-1/files
	set -e; for program in $(TEST_PROGRAMS); do echo $$program; $$program; done
	target/c/version-1/files ffi-tests/version-1
	target/c/arena --minutes 1 --bots 6 --teams --rewind --record target/c/arena.replay --page target/c/arena.html
	test "$$(wc -l < examples-c/minimal.c)" -le 40
	sh ffi-tests/good_guest.sh $(STATIC_LIBRARY)

target/c/tests-static target/c/tests-sanitized: LINK = $(LINK_STATIC)
target/c/tests-shared: LINK = $(LINK_SHARED)
target/c/tests-sanitized: CHECKS = $(SANITIZE)
target/c/tests-%: $(C_TESTS) $(ARENA) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) $(CHECKS) -Iexamples-c/arena $(filter %.c,$^) $(LINK) -o $@

COUNT_ALLOCATIONS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign

target/c/rewind: FRAMES = -DARENA_FRAME_MS=16
target/c/steady target/c/rewind: target/c/%: ffi-tests/steady/%.c $(wildcard ffi-tests/steady/allocations.*) $(ARENA) $(HEADERS) \
		$(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) $(FRAMES) -Iexamples-c/arena $(COUNT_ALLOCATIONS) $(filter %.c,$^) $(LINK_STATIC) -o $@

target/c/pickups: ffi-tests/quake3/pickups_test.c ffi-tests/harness.c $(ADAPTER) $(ARENA) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) $(SANITIZE) -Ihosts/quake3 -Iexamples-c/arena $(filter %.c,$^) $(LINK_STATIC) -o $@

# Each finds the header of version 1 beside it, and runs on today's library.
target/c/version-1/%: ffi-tests/version-1/%.c $(wildcard ffi-tests/version-1/*.h) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(filter-out -Iinclude,$(C99)) $(SANITIZE) $< $(LINK_SHARED) -o $@

target/c/from-cpp: ffi-tests/from_cpp.cpp $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(WARNINGS) $(CXXFLAGS) -Iinclude -Ihosts/quake3 $< $(LINK_SHARED) -o $@

# MAPS names installed maps, or is "all".
bench-errands: MAPS ?= all
bench-errands: $(MODULE) target/quake3/errand_witness.so target/quake3/clock.so
	ERRAND_MAPS="$(MAPS)" $(CARGO) test --features cli --test server -- --nocapture errands::

# Movement and sweeps against the real server on every map; test-server takes a quarter of them.
test-physics: $(MODULE) target/quake3/probe.so target/quake3/clock.so
	PHYSICS_ALL_MAPS=1 $(CARGO) test --features cli --test server physics::

# A day of game time on the real server.
soak: $(MODULE) target/quake3/clock.so
	SOAK=day $(CARGO) test --features cli --test server -- --nocapture soak::

test-server: $(MODULE) $(addprefix target/quake3/,witness.so errand_witness.so visitor.so probe.so clock.so linked.so)
	$(CARGO) test --features cli --test server

target/quake3/witness.so: WRAPPED = ringer_session_submit
target/quake3/errand_witness.so: WRAPPED = ringer_session_submit ringer_bot_send
target/quake3/stopwatch.so: WRAPPED = ringer_session_submit ringer_q3_dispatch $(addprefix rq3_demos_,record poll note_call)
target/quake3/witness.so target/quake3/errand_witness.so target/quake3/stopwatch.so: target/quake3/%.so: tests/server/support/%.c \
		$(DROP_IN) $(ADAPTER) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(BUILD_MODULE) $(WRAPPED:%=-Wl,--wrap=%) $(filter %.c,$^) $(LINK_STATIC) -o $@

target/quake3/visitor.so: tests/server/support/visitor.c $(DROP_IN) $(ADAPTER) $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(BUILD_MODULE) -Wl,--wrap=ringer_q3_dispatch,--wrap=rq3_session_create $(filter %.c,$^) $(LINK_STATIC) -o $@

target/quake3/probe.so: $(wildcard tests/server/probe/*) $(DROP_IN) hosts/quake3/server.c $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(BUILD_MODULE) $(filter %.c,$^) $(LINK_STATIC) -o $@

target/quake3/clock.so: tests/server/support/clock.c
	@mkdir -p $(@D)
	$(C99) -fPIC -shared $< -o $@

include packaging/packaging.mk hosts/unity/unity.mk fuzz/fuzz.mk tests/trials/trials.mk examples-c/squads/squads.mk \
	examples-c/characters/characters.mk tools/duels/duels.mk tools/tune/tune.mk

NODE_TOOLS := tests/viewer/node_modules/.bin

$(NODE_TOOLS): tests/viewer/package-lock.json
	npm ci --prefix tests/viewer --no-audit --no-fund
	touch $@

target/c/scenery: tests/viewer/scenery.c $(HEADERS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(C99) $< $(LINK_SHARED) -o $@

# It needs Node.js, Chromium and openarena-server.
test-viewer: $(NODE_TOOLS) target/c/arena target/c/scenery $(MODULE) target/quake3/clock.so
	$(CARGO) test --features cli --test replay --no-run
	RINGER=$(or $(CARGO_TARGET_DIR),target)/debug/ringer ARENA=target/c/arena SCENERY=target/c/scenery \
		MODULE=$(MODULE) CLOCK=target/quake3/clock.so node --test tests/viewer/*.test.js

lint: $(NODE_TOOLS) target/python/installed
	$(PYTHON_TOOLS)/ruff format --check $(PYTHON_FILES)
	$(PYTHON_TOOLS)/ruff check $(PYTHON_FILES)
	$(PYTHON_TOOLS)/mypy $(PYTHON_FILES)
	$(NODE_TOOLS)/biome ci --error-on-warnings
	$(NODE_TOOLS)/tsc --project tests/viewer
	$(CARGO) fmt --check
	$(CARGO) fmt --check --manifest-path tests/trials/engines/Cargo.toml
	$(CARGO) clippy --all-targets --all-features -- -D warnings
	@# Cargo leaves these two out of --all-targets, even when they are named beside it.
	$(CARGO) clippy --test server --bench fuzz --all-features -- -D warnings
	clang-format --dry-run --Werror $(C_FILES)
	cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability --inline-suppr --std=c99 \
		-Iinclude -Ihosts/quake3 -Iexamples-c/arena $(filter %.c,$(C_FILES))
	cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability --inline-suppr --std=c++17 \
		-Iinclude -Iexamples-c/engine -Itests/trials examples-c/engine $(wildcard tests/trials/*.cpp benches/avoidance/*.cpp)
	cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability --inline-suppr --std=c++17 \
		-Iinclude -Iexamples-c/squads examples-c/squads examples-c/characters benches/squads
	shellcheck .ci/run $(wildcard tools/*/*.sh tests/*/*.sh ffi-tests/*.sh fuzz/*.sh packaging/*.sh packaging/*/*.sh)

format: $(NODE_TOOLS) target/python/installed
	$(PYTHON_TOOLS)/ruff format $(PYTHON_FILES)
	$(NODE_TOOLS)/biome check --write
	$(CARGO) fmt
	clang-format -i $(C_FILES)

clean:
	$(CARGO) clean
