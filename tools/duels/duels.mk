# Matches between Ringer and a rival. They need openarena-server.

.PHONY: duels

DUELS := $(RELEASE)/examples/duels
COMMIT_OF_1.0 := 046a765

$(DUELS): always $(MODULE) target/quake3/clock.so
	$(CARGO) build --release --features cli --example duels

# The stem is a release's number, or a commit.
target/rivals/%.so:
	tools/duels/rival.sh $(or $(COMMIT_OF_$*),$*) $@

duels: $(DUELS) $(filter target/rivals/%.so,$(ARGS))
	$< $(ARGS)
