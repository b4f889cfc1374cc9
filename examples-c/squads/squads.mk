# The squad game, which needs libbullet-dev. Outside this repository it is built with CMake.

.PHONY: squads test-squads bench-squads

SQUADS_CXX := $(CXX) -std=c++17 $(WARNINGS) -Wno-missing-field-initializers $(CXXFLAGS) -Iinclude -Iexamples-c/squads -isystem /usr/include/bullet
SQUADS_HEADERS := $(wildcard examples-c/squads/*.hpp) include/ringer.h include/ringer.hpp
SQUADS_GAME := $(patsubst %,target/squads/%.o,game level physics weapons)
SQUADS_RULES := examples-c/squads/rules.toml

target/squads/%.o: examples-c/squads/%.cpp $(SQUADS_HEADERS)
	@mkdir -p $(@D)
	$(SQUADS_CXX) -c $< -o $@

target/squads/%.o: benches/squads/%.cpp $(SQUADS_HEADERS)
	@mkdir -p $(@D)
	$(SQUADS_CXX) -c $< -o $@

target/squads/main target/squads/match target/squads/versus: target/squads/%: target/squads/%.o $(SQUADS_GAME) $(STATIC_LIBRARY)
	$(CXX) $(filter %.o,$^) $(LINK_BULLET) $(LINK_STATIC) -o $@

squads: target/squads/main
	$< $(SQUADS_RULES) target/squads.replay

test-squads: target/squads/versus
	$< $(SQUADS_RULES) 1 5 4 1 --check

bench-squads: target/squads/versus
	for skill in 2 3 4 5; do echo "Skill $$skill"; $< $(SQUADS_RULES) 4 5 $$skill 101 || exit; done
