#include <dlfcn.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <mach-o/loader.h>
#else
#include <link.h>
#endif

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "SharedLibraries_jni.h"

namespace heapside {
namespace {

struct Library {
  std::string path;
  uintptr_t start;
  uintptr_t end;
};

jni::Local<jbyteArray> Bytes(JNIEnv* env, std::string_view text) {
  const auto length = static_cast<jsize>(text.size());
  jni::Local<jbyteArray> bytes(env, env->NewByteArray(length));
  jni::CheckException(env);
  env->SetByteArrayRegion(bytes.get(), 0, length, reinterpret_cast<const jbyte*>(text.data()));
  jni::CheckException(env);
  return bytes;
}

#ifdef __APPLE__

// A library's code alone: dyld's shared cache puts its other segments far away.
size_t CodeBytes(const mach_header_64* header) {
  const auto* next = reinterpret_cast<const char*>(header + 1);
  for (uint32_t i = 0; i < header->ncmds; i++) {
    const auto* command = reinterpret_cast<const segment_command_64*>(next);
    if (command->cmd == LC_SEGMENT_64 && std::string_view(command->segname) == SEG_TEXT) {
      return command->vmsize;
    }
    next += command->cmdsize;
  }
  return 0;
}

std::vector<Library> Libraries() {
  std::vector<Library> found;
  for (uint32_t i = 0; i < _dyld_image_count(); i++) {
    const auto* header = reinterpret_cast<const mach_header_64*>(_dyld_get_image_header(i));
    const char* path = _dyld_get_image_name(i);
    if (header != nullptr && path != nullptr) {
      const auto start = reinterpret_cast<uintptr_t>(header);
      found.push_back({path, start, start + CodeBytes(header)});
    }
  }
  return found;
}

#else

std::string ExecutablePath() {
  std::array<char, PATH_MAX> path{};
  return readlink("/proc/self/exe", path.data(), path.size() - 1) > 0 ? path.data() : "";
}

// Runs under the dynamic linker's lock, so it must neither call Java nor throw.
int Collect(dl_phdr_info* info, size_t /*size*/, void* libraries) {
  uintptr_t start = UINTPTR_MAX;
  uintptr_t end = 0;
  for (int i = 0; i < info->dlpi_phnum; i++) {
    const auto& segment = info->dlpi_phdr[i];
    if (segment.p_type == PT_LOAD) {
      start = std::min<uintptr_t>(start, info->dlpi_addr + segment.p_vaddr);
      end = std::max<uintptr_t>(end, info->dlpi_addr + segment.p_vaddr + segment.p_memsz);
    }
  }
  try {
    static_cast<std::vector<Library>*>(libraries)->push_back({info->dlpi_name, start, end});
    return 0;
  } catch (const std::bad_alloc&) {
    return 1;
  }
}

std::vector<Library> Libraries() {
  std::vector<Library> found;
  if (dl_iterate_phdr(Collect, &found) != 0) {
    throw std::bad_alloc();
  }
  for (Library& library : found) {
    if (library.path.empty()) {
      library.path = ExecutablePath();
    }
  }
  return found;
}

#endif

}  // namespace

void JNI_SharedLibraries_Loaded(JNIEnv* env, jni::Ref<jobject> libraries) {
  for (const Library& library : Libraries()) {
    Java_SharedLibraries_add(env, libraries, Bytes(env, library.path),
                             static_cast<jlong>(library.start),
                             static_cast<jlong>(library.end - library.start));
  }
}

jni::Local<jobject> JNI_SharedLibraries_Locate(JNIEnv* env, jlong address) {
  const auto* code = reinterpret_cast<const void*>(address);
  Dl_info info{};
  if (dladdr(code, &info) == 0 || info.dli_fname == nullptr) {
    return nullptr;
  }
  // Copied before the first JNI call, which may wait while the library is unloaded.
  const std::string library = info.dli_fname;
  const std::string symbol = info.dli_saddr == code && info.dli_sname ? info.dli_sname : "";
  return Java_SharedLibraries_location(env, Bytes(env, library), Bytes(env, symbol),
                                       address - reinterpret_cast<jlong>(info.dli_fbase));
}

}  // namespace heapside
