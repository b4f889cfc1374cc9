# A guard, a companion and a boss in the squad game.

.PHONY: test-characters

CHARACTERS := $(patsubst %,examples-c/characters/%.cpp,guard companion boss)

target/squads/characters: $(CHARACTERS) $(wildcard examples-c/characters/main.cpp examples-c/characters/*.hpp) \
		$(SQUADS_HEADERS) $(SQUADS_GAME) $(STATIC_LIBRARY)
	$(SQUADS_CXX) $(filter %.cpp %.o,$^) $(LINK_BULLET) $(LINK_STATIC) -o $@

test-characters: target/squads/characters
	set -e; for character in $(CHARACTERS); do test "$$(wc -l < $$character)" -lt 40; done
	$< $(SQUADS_RULES)
