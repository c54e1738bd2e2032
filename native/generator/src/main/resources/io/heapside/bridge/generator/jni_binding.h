// What the generated code is built from. Handwritten code needs only jni_bridge.h.
#pragma once

#include <atomic>
#include <exception>
#include <initializer_list>

#include "jni_bridge.h"

namespace jni::binding {

// Runs the body, and turns whatever it throws into a pending Java exception.
template <typename Body>
auto Guard(JNIEnv* env, Body body) noexcept {
  constexpr const char* kRuntimeException = "java/lang/RuntimeException";
  try {
    return body();
  } catch (const PendingException&) {
    Raise(env, kRuntimeException, "C++ cleared a Java exception but did not handle it");
  } catch (const std::bad_alloc& e) {
    Raise(env, "java/lang/OutOfMemoryError", e.what());
  } catch (const std::exception& e) {
    Raise(env, kRuntimeException, e.what());
  } catch (...) {
    Raise(env, kRuntimeException, "C++ threw something that is no std::exception");
  }
  return decltype(body())();
}

template <typename T>
T* Pointee(JNIEnv* env, jlong pointer, const char* null_message) {
  if (pointer == 0) Throw(env, "java/lang/NullPointerException", null_message);
  return reinterpret_cast<T*>(pointer);
}

// Accepts a member function of just this signature. A plain call would narrow a jlong to a jint.
template <typename Result, typename... Parameters>
struct Exactly {
  template <typename T>
  static auto Member(Result (T::*member)(JNIEnv*, Parameters...)) {
    return member;
  }
  template <typename T>
  static auto Member(Result (T::*member)(JNIEnv*, Parameters...) const) {
    return member;
  }
};

template <typename Stub>
JNINativeMethod Native(const char* name, const char* descriptor, Stub* stub) {
  return {const_cast<char*>(name), const_cast<char*>(descriptor), reinterpret_cast<void*>(stub)};
}

// A bound Java class. It is held weakly: a strong reference would keep its loader, and so this
// library, from ever unloading, and the library lives no longer than the loader.
class Class {
 public:
  constexpr Class(const char* array_name, void (*register_natives)(JNIEnv*))
      : array_name_(array_name), register_natives_(register_natives) {}

  jclass get() const { return weak_; }

  // HotSpot's FindClass runs the static initializer, which might call a native method that is not
  // registered yet. Finding the array class loads the element class and runs nothing.
  void Find(JNIEnv* env) {
    const Local<jclass> array(env, env->FindClass(array_name_));
    CheckException(env);
    const Local<jclass> meta(env, env->GetObjectClass(array.get()));
    const jmethodID id = env->GetMethodID(meta.get(), "getComponentType", "()Ljava/lang/Class;");
    CheckException(env);
    const Local<jobject> type(env, env->CallObjectMethod(array.get(), id));
    CheckException(env);
    weak_ = static_cast<jclass>(env->NewWeakGlobalRef(type.get()));
    if (weak_ == nullptr) throw std::bad_alloc();
  }

  void Bind(JNIEnv* env) const {
    if (register_natives_ != nullptr) register_natives_(env);
  }

  void Register(JNIEnv* env, std::initializer_list<JNINativeMethod> methods) const {
    if (env->RegisterNatives(weak_, methods.begin(), static_cast<jint>(methods.size())) != JNI_OK) {
      throw PendingException();
    }
  }

  void Unbind(JNIEnv* env) {
    if (weak_ != nullptr && register_natives_ != nullptr) env->UnregisterNatives(weak_);
    Forget(env);
  }

  void Forget(JNIEnv* env) {
    if (weak_ != nullptr) env->DeleteWeakGlobalRef(std::exchange(weak_, nullptr));
  }

 private:
  const char* array_name_;
  void (*register_natives_)(JNIEnv*);
  jclass weak_ = nullptr;
};

// A @CalledByNative method or constructor.
class Method {
 public:
  using LookUp = jmethodID (JNIEnv::*)(jclass, const char*, const char*);

  constexpr Method(const Class& owner, const char* name, const char* descriptor, LookUp look_up)
      : owner_(owner), name_(name), descriptor_(descriptor), look_up_(look_up) {}

  // A look-up runs the class's static initializer, which may call back here for a method that
  // JNI_OnLoad has not reached. So the first to need an ID looks it up.
  jmethodID Id(JNIEnv* env) {
    jmethodID id = id_.load(std::memory_order_acquire);
    if (id == nullptr) {
      id = (env->*look_up_)(owner_.get(), name_, descriptor_);
      CheckException(env);
      id_.store(id, std::memory_order_release);
    }
    return id;
  }

  void Forget() { id_ = nullptr; }

  // Calls a static method or a constructor.
  template <typename Result, typename Raw, typename... Arguments>
  auto Call(JNIEnv* env, Raw (JNIEnv::*call)(jclass, jmethodID, ...), Arguments... arguments) {
    CheckException(env);
    return Checked<Result>(env, [&] { return (env->*call)(owner_.get(), Id(env), arguments...); });
  }

  // Calls an instance method.
  template <typename Result, typename Raw, typename... Arguments>
  auto Call(JNIEnv* env, Raw (JNIEnv::*call)(jobject, jmethodID, ...), jobject self,
            Arguments... arguments) {
    CheckException(env);
    if (self == nullptr) Refuse(env, "java/lang/NullPointerException", "null");
    if (!env->IsInstanceOf(self, owner_.get())) {
      Refuse(env, "java/lang/ClassCastException", "an object of another class");
    }
    return Checked<Result>(env, [&] { return (env->*call)(self, Id(env), arguments...); });
  }

 private:
  template <typename Result, typename Body>
  static auto Checked(JNIEnv* env, Body body) {
    if constexpr (std::is_void_v<Result>) {
      body();
      CheckException(env);
    } else {
      const auto result = static_cast<Result>(body());
      CheckException(env);
      if constexpr (std::is_pointer_v<Result>) {
        return Local<Result>(env, result);
      } else {
        return result;
      }
    }
  }

  [[noreturn]] void Refuse(JNIEnv* env, const char* exception, const char* receiver) const {
    Throw(env, exception, (std::string("C++ called ") + name_ + " on " + receiver).c_str());
  }

  const Class& owner_;
  const char* name_;
  const char* descriptor_;
  LookUp look_up_;
  std::atomic<jmethodID> id_{nullptr};
};

// The body of JNI_OnLoad, during which FindClass uses the loader that loads the library.
inline jint Load(JavaVM* vm, std::initializer_list<Class*> classes,
                 std::initializer_list<Method*> methods) {
  JNIEnv* env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
  Guard(env, [&] {
    // dlclose need not unmap a library, so what an earlier loader cached may still be here.
    for (Class* type : classes) type->Forget(env);
    for (Method* method : methods) method->Forget();
    for (Class* type : classes) type->Find(env);
    for (Class* type : classes) type->Bind(env);
    for (Method* method : methods) method->Id(env);
  });
  const Local<jthrowable> failure(env, env->ExceptionOccurred());
  if (!failure) return JNI_VERSION_1_6;
  // The JVM now closes the library, and a native method left bound would jump to unmapped code.
  env->ExceptionClear();
  for (Class* type : classes) type->Unbind(env);
  env->Throw(failure.get());
  return JNI_ERR;
}

}  // namespace jni::binding
