# Builds the native library. Maven calls this after javac has written the bridge to $(GENERATED).
GENERATED ?= ../service/target/generated-sources/annotations/jni
OBJECTS ?= ../service/target/native-objects
FOLDERS ?= ../service/target/classes/native
JDK ?= $(JAVA_HOME)
ZIG ?= zig
RELEASE_TARGETS ?= x86_64-linux-gnu.2.17 aarch64-linux-gnu.2.17 x86_64-linux-musl aarch64-linux-musl

# Maven writes every generated file anew. Copying only the changed ones keeps the build incremental.
BRIDGE := $(OBJECTS)/bridge
$(shell mkdir -p $(BRIDGE); for file in $(notdir $(wildcard $(GENERATED)/*)); do \
  cmp -s $(GENERATED)/$$file $(BRIDGE)/$$file || cp $(GENERATED)/$$file $(BRIDGE); done)

# The folder is named as the JVM names the processor in os.arch.
TARGET := $(shell $(CXX) -dumpmachine 2>/dev/null)
PROCESSOR := $(subst arm64,aarch64,$(firstword $(subst -, ,$(TARGET))))
ALL_SOURCES := $(wildcard src/*.cpp src/*/*.cpp)
LINUX_SOURCES := $(filter-out src/macos/%,$(ALL_SOURCES))

ifneq ($(findstring darwin,$(TARGET))$(findstring macos,$(TARGET)),)
  PLATFORM := macos-$(PROCESSOR)
  NAME := libheapside.dylib
  # The look-up of native bindings reads HotSpot's tables too.
  SOURCES := $(filter-out src/snapshot/% src/frames/%,$(ALL_SOURCES)) src/snapshot/vm_structs.cpp
  LDFLAGS := -shared -Wl,-dead_strip
else
  PLATFORM := linux$(if $(findstring musl,$(TARGET)),-musl)-$(subst x86_64,amd64,$(PROCESSOR))
  NAME := libheapside.so
  SOURCES := $(LINUX_SOURCES)
  # -z now: the forked child must never enter the dynamic linker, whose lock another thread may hold.
  # The C++ runtime is linked in and hidden, so the host needs none and sees none.
  LDFLAGS := -shared -static-libstdc++ -static-libgcc -Wl,-z,defs,-z,now,--gc-sections,--strip-debug \
             -Wl,--version-script=$(BRIDGE)/jni_exports.map -ldl -pthread
endif

LIBRARY ?= $(FOLDERS)/$(PLATFORM)/$(NAME)
OUTPUTS := $(SOURCES:src/%.cpp=$(OBJECTS)/%.o) $(OBJECTS)/jni_onload.o
LANGUAGE := -std=c++17 -Isrc -isystem $(BRIDGE) -isystem $(JDK)/include \
            $(addprefix -isystem ,$(wildcard $(JDK)/include/linux $(JDK)/include/darwin))
CXXFLAGS := $(LANGUAGE) -O2 -g0 -Wall -Wextra -Wshadow -Werror -fPIC -fvisibility=hidden \
            -ffunction-sections -fdata-sections -MD -MP

.PHONY: local release clear library lint

# This machine's library, by its own compiler.
local: $(OBJECTS)/$(NAME) clear
	$(MAKE) library

release: $(RELEASE_TARGETS:%=cross-%)

# One library by zig, such as cross-aarch64-macos.
cross-%: clear
	$(MAKE) library TARGET=$* CXX="$(ZIG) c++ -target $*" OBJECTS=$(OBJECTS)/$* \
	  OUTPUTS=$(OBJECTS)/$*/whole.o

# A library that another kind of build left behind would not match the classes.
clear:
	rm -rf $(FOLDERS)

library: $(OBJECTS)/$(NAME)
	@mkdir -p $(dir $(LIBRARY))
	cp $< $(LIBRARY)

$(OBJECTS)/$(NAME): $(OUTPUTS)
	$(CXX) -o $@ $^ -O2 $(LDFLAGS)

$(OBJECTS)/%.o: src/%.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) -c -o $@ $<

$(OBJECTS)/jni_onload.o: $(BRIDGE)/jni_onload.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) -c -o $@ $<

# All sources as one, so that the standard headers are parsed once: a sixth of the time. Names in
# anonymous namespaces must therefore differ between files.
$(OBJECTS)/whole.o: $(SOURCES) $(BRIDGE)/jni_onload.cpp Makefile
	printf '#include "%s"\n' $(SOURCES:src/%=%) jni_onload.cpp > $(@:.o=.cpp)
	$(CXX) $(CXXFLAGS) -c -o $@ $(@:.o=.cpp)

lint:
	clang-format --dry-run -Werror $(ALL_SOURCES) $(wildcard src/*.h src/*/*.h)
	printf '%s\n' $(LINUX_SOURCES) | xargs -P 2 -I FILE clang-tidy --quiet FILE -- $(LANGUAGE)

-include $(OUTPUTS:.o=.d)
