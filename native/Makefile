# Builds libheapside.so. Maven calls this after javac has written the bridge to $(GENERATED).
GENERATED ?= ../service/target/generated-sources/annotations/jni
OBJECTS ?= ../service/target/native-objects
LIBRARY ?= $(OBJECTS)/libheapside.so
JDK ?= $(JAVA_HOME)

# Maven writes every generated file anew. Copying only the changed ones keeps the build incremental.
BRIDGE := $(OBJECTS)/bridge
$(shell mkdir -p $(BRIDGE); for file in $(notdir $(wildcard $(GENERATED)/*)); do \
  cmp -s $(GENERATED)/$$file $(BRIDGE)/$$file || cp $(GENERATED)/$$file $(BRIDGE); done)

SOURCES := $(wildcard src/*.cpp src/*/*.cpp)
OUTPUTS := $(SOURCES:src/%.cpp=$(OBJECTS)/%.o) $(OBJECTS)/jni_onload.o
LANGUAGE := -std=c++17 -Isrc -isystem $(BRIDGE) -isystem $(JDK)/include -isystem $(JDK)/include/linux
CXXFLAGS := $(LANGUAGE) -O2 -Wall -Wextra -Wshadow -Werror -fPIC -fvisibility=hidden \
            -ffunction-sections -fdata-sections -MD -MP
# -z now: the forked child must never enter the dynamic linker, whose lock another thread may hold.
# The C++ runtime is linked in and hidden, so the host needs none and sees none.
LDFLAGS := -shared -static-libstdc++ -static-libgcc -Wl,-z,defs,-z,now,--gc-sections,--strip-debug \
           -Wl,--version-script=$(BRIDGE)/jni_exports.map

$(LIBRARY): $(OUTPUTS)
	@mkdir -p $(@D)
	$(CXX) $(LDFLAGS) -o $@ $^ -ldl -pthread

$(OBJECTS)/%.o: src/%.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) -c -o $@ $<

$(OBJECTS)/jni_onload.o: $(BRIDGE)/jni_onload.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) -c -o $@ $<

.PHONY: lint
lint:
	clang-format --dry-run -Werror $(SOURCES) $(wildcard src/*.h src/*/*.h)
	printf '%s\n' $(SOURCES) | xargs -P 2 -I FILE clang-tidy --quiet FILE -- $(LANGUAGE)

-include $(OUTPUTS:.o=.d)
