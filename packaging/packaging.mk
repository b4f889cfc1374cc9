# Installing, archives, the Unity package, and builds for other platforms. docs/installing.md explains them.

PREFIX ?= /usr/local
LIBDIR ?= lib
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# It rises only if a compiled program could break.
ABI := 1
# For the server owners' archive: Debian 10's and RHEL 8's.
OLDEST_GLIBC := 2.28
ZIG_VERSION := 0.15.2
FETCHED_ZIG := target/zig-$(ZIG_VERSION)/ziglang/zig
ZIG ?= $(abspath $(FETCHED_ZIG))
PACKAGE := target/package-files/$(PLATFORM)
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
LINKER ?= $(shell $(CC) -print-prog-name=ld)

ifdef WINDOWS
SHARED_FILE := ringer.dll
EXE := .exe
LIBRARIES := $(addprefix $(PACKAGE)/,libringer.a ringer.dll libringer.dll.a)

$(LIBRARIES): $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	cp $(RELEASE)/$(@F) $@
else
SHARED_FILE := libringer.so.$(ABI)
LIBRARIES := $(addprefix $(PACKAGE)/,libringer.a $(SHARED_FILE) libringer_q3.a)

# Cargo's archive exports all of Rust's standard library, which would clash with a second Rust library's. This is
# only what the header reaches, as one object that shows nothing else.
$(PACKAGE)/ringer.o: $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(LINKER) -r --gc-sections --force-group-allocation $< -o $@ \
		$$(grep -v '^ *\(//\|\*\)' include/ringer.h | grep -o 'ringer_[a-z0-9_]*(' | sed 's/\(.*\)(/-u \1/')
	$(OBJCOPY) --wildcard --keep-global-symbol='ringer_*' --strip-debug --remove-section='.llvm*' $@

$(PACKAGE)/libringer.a: $(PACKAGE)/ringer.o
	$(AR) rcs $@ $<

$(PACKAGE)/$(SHARED_FILE): $(PACKAGE)/ringer.o
	$(CC) -shared -Wl,-soname,$(@F) -Wl,-z,defs -Wl,--gc-sections $< $(SYSTEM_LIBRARIES) $(LDFLAGS) -o $@

$(PACKAGE)/libringer_q3.a: $(ADAPTER) $(HEADERS)
	@mkdir -p $(@D)
	$(C99) -Ihosts/quake3 -fPIC -r -nostdlib $(ADAPTER) -o $(@:.a=.o)
	$(OBJCOPY) --wildcard --keep-global-symbol='ringer_q3_*' --strip-debug $(@:.a=.o)
	$(AR) rcs $@ $(@:.a=.o)
endif

.PHONY: install install-library dist dist-library dist-server unity test-installed test-one-build test-packages test-cross
export PLATFORM OBJCOPY OLDEST_GLIBC ZIG VERSION ABI LIBDIR SYSTEM_LIBRARIES SHARED_FILE

install-library: $(LIBRARIES)
	sh packaging/install.sh $(PACKAGE) "$(DESTDIR)$(PREFIX)"

install: install-library cli $(MODULE)
	install -D -m 755 -t "$(DESTDIR)$(PREFIX)/lib/ringer" $(MODULE)
	install -D -m 755 $(RELEASE)/ringer$(EXE) "$(DESTDIR)$(PREFIX)/bin/ringer$(EXE)"

# One after the other, since each links the tool in its own way.
dist: dist-library
	$(MAKE) dist-server

dist-library: NAME := ringer-$(VERSION)-$(PLATFORM)
dist-library: $(LIBRARIES) cli $(MODULES)
	rm -rf target/dist/$(NAME)
	sh packaging/install.sh $(PACKAGE) target/dist/$(NAME)
	CARGO="$(CARGO)" sh packaging/dist.sh target/dist/$(NAME) $(PLATFORM) $(RELEASE)/ringer$(EXE) $(MODULES)

SERVER_FILES := $(if $(WINDOWS),$(RELEASE)/ringer.exe $(MODULE),$(PACKAGE)/server/ringer $(PACKAGE)/server/qagame.so)

dist-server: $(if $(WINDOWS),cli $(MODULE),$(SERVER_FILES))
	CARGO="$(CARGO)" sh packaging/server.sh target/dist/ringer-server-$(VERSION)-$(PLATFORM) $(SERVER_FILES) $(notdir $(MODULES))

$(FETCHED_ZIG):
	python3 -m pip install --quiet --target $(dir $(@D)) ziglang==$(ZIG_VERSION)

NEEDS_ZIG := $(if $(filter file,$(origin ZIG)),$(FETCHED_ZIG))

# Both are linked again from what is already built, against the older glibc.
$(PACKAGE)/server/qagame.so: $(DROP_IN) $(ADAPTER) $(HEADERS) $(STATIC_LIBRARY) | $(NEEDS_ZIG)
	@mkdir -p $(@D)
	packaging/old-glibc-cc.sh $(C99_FLAGS) $(MODULE_FLAGS) -s $(filter %.c,$^) $(LINK_STATIC) -lunwind -o $@

$(PACKAGE)/server/ringer: $(STATIC_LIBRARY) always | $(NEEDS_ZIG)
	@mkdir -p $(@D)
	$(CARGO) rustc --release $(filter-out --workspace,$(RELEASE_FLAGS)) --package ringer-tool --bin ringer -- \
		-C linker=$(abspath packaging/old-glibc-cc.sh) -C strip=symbols
	cp $(RELEASE)/ringer $@

# It takes in the libraries of every platform that has been built.
unity: $(LIBRARIES)
	CARGO="$(CARGO)" sh packaging/unity.sh target/package-files target/unity

test-installed: $(LIBRARIES)
	rm -rf target/installed
	sh packaging/install.sh $(PACKAGE) target/installed/prefix
	sh packaging/tests/installed.sh target/installed/prefix . target/installed/work

# A mod made of the manual's own code and the libraries as they are installed.
target/quake3/linked.so: tests/server/linked/mod.c docs/mod.md $(LIBRARIES)
	@mkdir -p $(@D)
	sh packaging/tests/example.sh docs/mod.md c > $(@D)/mod_glue.h
	$(C99) -Ihosts/quake3 -I$(@D) -fPIC -shared -Wl,-z,defs $< -L$(PACKAGE) $$(sh packaging/tests/example.sh docs/mod.md sh) -o $@

# Once the tool is built, Cargo must find the library fresh.
test-one-build: cli
	built=$$($(CARGO) build --release $(RELEASE_FLAGS) --lib --message-format=json) && ! echo "$$built" | grep '"fresh":false'

test-packages: dist unity test-one-build
	MAKE="$(MAKE)" sh packaging/tests/packages.sh target/dist/ringer-$(VERSION)-$(PLATFORM).tar.gz

test-cross:
	MAKE="$(MAKE)" sh packaging/tests/cross.sh

# The arena on the packaged shared library, which is all that it finds beside it.
$(PACKAGE)/arena$(EXE): examples-c/arena/main.c $(ARENA) $(HEADERS) $(LIBRARIES)
	$(C99) $(filter %.c,$^) $(PACKAGE)/$(SHARED_FILE) -lm -o $@
