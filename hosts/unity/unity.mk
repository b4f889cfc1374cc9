# The package's tests. `make unity` is in packaging/.

MCS := mcs -langversion:7.2 -warn:4 -warnaserror -optimize
UNITY := hosts/unity
CSHARP := target/csharp
# The C# tests write what they found of each struct, and the C compiler checks it.
CHECK_LAYOUT = $(CC) -fsyntax-only -Iinclude $(1)/layout.c
# Blocks in glibc's per-thread cache would count as memory that is still in use.
WITH_LIBRARY = LD_LIBRARY_PATH=$(RELEASE) GLIBC_TUNABLES=glibc.malloc.tcache_count=0

.PHONY: test-csharp test-dotnet

test-csharp: $(STATIC_LIBRARY)
	@mkdir -p $(CSHARP)
	$(MCS) -target:library -out:$(CSHARP)/UnityEngine.dll $(UNITY)/Tests~/StandIns.cs
	$(MCS) -target:library -unsafe -lib:$(CSHARP) -r:UnityEngine -out:$(CSHARP)/Ringer.dll $(UNITY)/Runtime/*/*.cs
	$(MCS) -target:library -unsafe -define:UNITY_STANDALONE_WIN -out:$(CSHARP)/Windows.dll $(UNITY)/Runtime/Core/*.cs
	plugin=$$(sed -n 's|.* Windows/x86_64/\([a-z_]*\)\.dll .*|\1|p' packaging/unity.sh) && test -n "$$plugin" && \
		grep -q "$$plugin" $(CSHARP)/Windows.dll && ! grep -qi "\"name\": \"$$plugin\"" $(UNITY)/*/*.asmdef
	for block in 1 2 3; do sh packaging/tests/example.sh docs/unity.md csharp $$block > $(CSHARP)/Guide$$block.cs; done
	$(MCS) -target:library -lib:$(CSHARP) -r:UnityEngine,Ringer -out:$(CSHARP)/Game.dll \
		$(UNITY)/Editor/*.cs $(UNITY)/Samples~/*/*.cs $(CSHARP)/Guide*.cs
	$(MCS) -unsafe -out:$(CSHARP)/Tests.exe $(UNITY)/Runtime/Core/*.cs $(UNITY)/Tests~/Core/*.cs
	$(WITH_LIBRARY) mono $(CSHARP)/Tests.exe $(CSHARP)
	$(call CHECK_LAYOUT,$(CSHARP))

# It needs the .NET SDK, version 8 or later.
test-dotnet: $(STATIC_LIBRARY)
	DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 dotnet build $(UNITY)/Tests~/Core \
		--configuration Release --disable-build-servers --artifacts-path target/dotnet --output target/dotnet/out
	$(WITH_LIBRARY) dotnet target/dotnet/out/Core.dll target/dotnet
	$(call CHECK_LAYOUT,target/dotnet)
