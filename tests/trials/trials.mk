# Bots in the capsule controllers of other engines. README.md, beside this file, describes the trials.

.PHONY: trials test-trials test-avoidance bench-avoidance

TRIAL_CXX := $(CXX) -std=c++17 $(WARNINGS) $(CXXFLAGS) -Iinclude -Iexamples-c/engine -Itests/trials
TRIAL_HEADERS := $(wildcard tests/trials/*.h tests/trials/*.hpp) examples-c/engine/vector.hpp include/ringer.h include/ringer.hpp
TRIAL_HOST := target/trials/host.o target/trials/mesh.o
TRIAL_DRIVER := $(TRIAL_HOST) $(patsubst %,target/trials/%.o,main levels trips jumps fight)
TRIAL_RULES ?= tests/trials/soldier.toml
LINK_BULLET := -lBulletDynamics -lBulletCollision -lLinearMath

# It needs libbullet-dev.
target/trials/bullet.o: TRIAL_CXX += -isystem /usr/include/bullet
target/trials/%.o: tests/trials/%.cpp $(TRIAL_HEADERS)
	@mkdir -p $(@D)
	$(TRIAL_CXX) -c $< -o $@

target/trials/bullet: $(TRIAL_DRIVER) target/trials/bullet.o $(STATIC_LIBRARY)
	$(CXX) $(filter %.o,$^) $(LINK_BULLET) $(LINK_STATIC) -o $@

# These two come as crates, which are built apart from Ringer. PhysX takes about ten minutes.
ENGINE_BUILDS ?= target/trials/engines
target/trials/librapier.so target/trials/libphysx.so: target/trials/lib%.so: $(wildcard tests/trials/engines/Cargo.* tests/trials/engines/src/*)
	@mkdir -p $(@D)
	CXX=$(CXX) cargo build --release --locked --manifest-path tests/trials/engines/Cargo.toml --features $* --target-dir $(ENGINE_BUILDS)/$*
	cp $(ENGINE_BUILDS)/$*/release/libtrial_engines.so $@

LINK_ENGINE = -Ltarget/trials -l$* -Wl,-rpath,'$$ORIGIN'

target/trials/rapier target/trials/physx: target/trials/%: $(TRIAL_DRIVER) target/trials/lib%.so $(STATIC_LIBRARY)
	$(CXX) $(filter %.o,$^) $(LINK_ENGINE) $(LINK_STATIC) -o $@

test-trials: target/trials/bullet
	$< tower $(TRIAL_RULES) --check
	$< garden $(TRIAL_RULES) --check

AVOIDANCE := $(TRIAL_HOST) $(patsubst benches/%.cpp,target/trials/%.o,$(wildcard benches/avoidance/*.cpp))
LINK_DETOUR := -lRecast -lDetour -lDetourCrowd

# It needs librecast-dev.
target/trials/avoidance/%.o: benches/avoidance/%.cpp $(TRIAL_HEADERS) $(wildcard benches/avoidance/*.hpp benches/recast/*.hpp)
	@mkdir -p $(@D)
	$(TRIAL_CXX) -c $< -o $@

target/trials/avoidance-bullet: $(AVOIDANCE) target/trials/bullet.o $(STATIC_LIBRARY)
	$(CXX) $(filter %.o,$^) $(LINK_BULLET) $(LINK_DETOUR) $(LINK_STATIC) -o $@

target/trials/avoidance-rapier target/trials/avoidance-physx: target/trials/avoidance-%: $(AVOIDANCE) target/trials/lib%.so $(STATIC_LIBRARY)
	$(CXX) $(filter %.o,$^) $(LINK_ENGINE) $(LINK_DETOUR) $(LINK_STATIC) -o $@

# ENGINE may be rapier or physx.
bench-avoidance: target/trials/avoidance-$(or $(ENGINE),bullet)
	$< $(TRIAL_RULES) passages
	$< $(TRIAL_RULES) cost

test-avoidance: target/trials/avoidance-bullet
	$< $(TRIAL_RULES) check

# OBJ_FOLDER holds dungeon.obj and nav_test.obj. Every trial runs, even after one has missed its mark.
trials: ENGINES ?= bullet rapier physx
trials: SEEDS ?= 1 2 3
trials: TRIAL_MESHES = $(OBJ_FOLDER)/dungeon.obj $(OBJ_FOLDER)/nav_test.obj
trials:
	@for mesh in $(TRIAL_MESHES); do test -f "$$mesh" || { \
		echo "Set OBJ_FOLDER to the folder that holds Recast's sample meshes, dungeon.obj and nav_test.obj." >&2; exit 2; }; done
	$(MAKE) $(ENGINES:%=target/trials/%)
	@status=0; for engine in $(ENGINES); do for level in $(TRIAL_MESHES) tower garden; do for seed in $(SEEDS); do \
		target/trials/$$engine $$level $(TRIAL_RULES) --seed $$seed --check $(ARGS) || status=1; done; done; done; exit $$status
