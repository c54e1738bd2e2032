// HotSpot keeps a native method's function in the word after its Method structure, and a jmethodID
// points to a word that holds the Method's address. Neither is promised, so both are tried first on
// methods whose bindings are known.
#include <dlfcn.h>

#include <array>
#include <optional>
#include <stdexcept>
#include <string>

#include "NativeBindings_jni.h"
#include "guarded_memory.h"
#include "hotspot_tables.h"

namespace heapside {
namespace {

const void* LibraryOf(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) == 0 ? nullptr : info.dli_fbase;
}

class BindingReader {
 public:
  // The self-check unbinds the probe's methods, so it can run only once. Its verdict is kept.
  BindingReader(JNIEnv* env, jni::Ref<jclass> probe, const GuardedMemory& memory) {
    try {
      SelfCheck(env, probe, memory);
    } catch (const std::runtime_error& error) {
      failure_ = error.what();
    }
  }

  Address FunctionOf(jmethodID method, const GuardedMemory& memory) const {
    if (failure_) {
      throw std::runtime_error(*failure_);
    }
    const Address function = Slot(method, memory);
    return function == unbound_ ? 0 : function;
  }

 private:
  // Redefining a class moves its methods, so the word counts only if the method has stayed.
  Address Slot(jmethodID id, const GuardedMemory& memory) const {
    while (true) {
      const Address method = memory.Word(reinterpret_cast<Address>(id));
      const Address function = memory.Word(method + method_size_);
      if (memory.Word(reinterpret_cast<Address>(id)) == method) {
        return function;
      }
    }
  }

  // Bound, the two probes must lead to two places in this library. Unbound, they must lead to one
  // place in the JVM: the function that throws UnsatisfiedLinkError, as every unbound method does.
  void SelfCheck(JNIEnv* env, jni::Ref<jclass> probe, const GuardedMemory& memory) {
    const void* inside_jvm = AddressInsideJvm(env);
    method_size_ = HotSpotTables(env).SizeOf("Method");
    jmethodID first = env->GetStaticMethodID(probe.get(), "first", "()V");
    jni::CheckException(env);
    jmethodID second = env->GetStaticMethodID(probe.get(), "second", "()V");
    jni::CheckException(env);

    const auto leads_into = [&](jmethodID method, const void* library) {
      return LibraryOf(reinterpret_cast<const void*>(Slot(method, memory))) == LibraryOf(library);
    };
    const auto* inside_heapside = reinterpret_cast<const void*>(&LibraryOf);
    const bool shows_bound = leads_into(first, inside_heapside) &&
                             leads_into(second, inside_heapside) &&
                             Slot(first, memory) != Slot(second, memory);
    env->UnregisterNatives(probe.get());
    unbound_ = Slot(first, memory);
    if (!shows_bound || !leads_into(first, inside_jvm) || Slot(second, memory) != unbound_) {
      throw std::runtime_error("this JVM does not keep them where HotSpot 17 to 25 does");
    }
  }

  size_t method_size_ = 0;
  Address unbound_ = 0;
  std::optional<std::string> failure_;
};

}  // namespace

void JNI_Probe_First(JNIEnv* /*env*/) { throw std::logic_error("the first probe was called"); }

void JNI_Probe_Second(JNIEnv* /*env*/) { throw std::logic_error("the second probe was called"); }

jlong JNI_NativeBindings_FunctionOf(JNIEnv* env, jni::Ref<jclass> probe, jlong id) {
  const GuardedMemory memory;
  static const BindingReader reader(env, probe, memory);
  return static_cast<jlong>(reader.FunctionOf(reinterpret_cast<jmethodID>(id), memory));
}

}  // namespace heapside
