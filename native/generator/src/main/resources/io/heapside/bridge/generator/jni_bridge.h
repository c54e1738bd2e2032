// References, exceptions and strings for C++ that uses the generated JNI bridge.
#pragma once

#include <jni.h>

#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

namespace jni {

// Unwinds C++ while a Java exception is pending; the generated stub then returns to Java. It is no
// std::exception, so that a handler for those does not carry on with the Java exception pending.
struct PendingException {};

inline void CheckException(JNIEnv* env) {
  if (env->ExceptionCheck()) throw PendingException();
}

namespace binding {

template <typename From, typename To>
using IfWidens = std::enable_if_t<std::is_convertible_v<From, To>>;

// An exception that is already pending stays, being the earlier cause.
inline void Raise(JNIEnv* env, const char* class_name, const char* message) noexcept {
  if (env->ExceptionCheck()) return;
  if (const jclass type = env->FindClass(class_name)) {
    env->ThrowNew(type, message);
    env->DeleteLocalRef(type);
  }
}

}  // namespace binding

// Throws a new Java exception of a class such as "java/lang/IllegalStateException".
[[noreturn]] inline void Throw(JNIEnv* env, const char* class_name, const char* message) {
  binding::Raise(env, class_name, message);
  throw PendingException();
}

// A borrowed reference, possibly null. It must not outlive its owner: a Local, a Global, or the
// native call that received it.
template <typename T>
class Ref {
 public:
  Ref() = default;
  Ref(std::nullptr_t) {}
  explicit Ref(T ref) : ref_(ref) {}
  template <typename U, typename = binding::IfWidens<U, T>>
  Ref(Ref<U> other) : ref_(other.get()) {}

  T get() const { return ref_; }
  explicit operator bool() const { return ref_ != nullptr; }

 private:
  T ref_ = nullptr;
};

namespace binding {

// What Local and Global share: sole ownership, accessors, and lending as a Ref.
template <typename T, typename Deleter>
class Owner {
 public:
  T get() const { return ref_.get(); }
  // The caller now owns the reference.
  T release() { return ref_.release(); }
  explicit operator bool() const { return ref_ != nullptr; }
  template <typename U, typename = IfWidens<T, U>>
  operator Ref<U>() const {
    return Ref<U>(get());
  }

 protected:
  Owner() = default;
  Owner(T ref, Deleter deleter) : ref_(ref, deleter) {}
  Deleter deleter() const { return ref_.get_deleter(); }

 private:
  std::unique_ptr<std::remove_pointer_t<T>, Deleter> ref_;
};

struct DeleteLocal {
  JNIEnv* env;
  void operator()(jobject ref) const { env->DeleteLocalRef(ref); }
};

struct DeleteGlobal {
  JavaVM* vm;
  void operator()(jobject ref) const {
    void* env = nullptr;
    if (vm->GetEnv(&env, JNI_VERSION_1_6) == JNI_OK) {
      static_cast<JNIEnv*>(env)->DeleteGlobalRef(ref);
    }
  }
};

}  // namespace binding

// Owns a local reference, which is valid on one thread until the native call returns.
template <typename T>
class Local : public binding::Owner<T, binding::DeleteLocal> {
 public:
  Local() = default;
  Local(std::nullptr_t) {}
  // Adopts the result of a JNI or JVMTI function.
  Local(JNIEnv* env, T ref) : Local::Owner(ref, {env}) {}
  template <typename U, typename = binding::IfWidens<U, T>>
  Local(Local<U>&& other) : Local::Owner(other.release(), other.deleter()) {}

  // A reference of its own to a borrowed object, as is needed to return one.
  static Local Copy(JNIEnv* env, Ref<T> ref) {
    return Local(env, static_cast<T>(env->NewLocalRef(ref.get())));
  }

 private:
  template <typename>
  friend class Local;
};

// Owns a global reference. Destroy it on any attached thread. On another, such as the one that
// runs static destructors at exit, the reference is left to the JVM.
template <typename T>
class Global : public binding::Owner<T, binding::DeleteGlobal> {
 public:
  Global() = default;
  Global(JNIEnv* env, Ref<T> ref)
      : Global::Owner(static_cast<T>(env->NewGlobalRef(ref.get())), {VmOf(env)}) {
    if (ref && !*this) throw std::bad_alloc();
  }

 private:
  static JavaVM* VmOf(JNIEnv* env) {
    JavaVM* vm = nullptr;
    env->GetJavaVM(&vm);
    return vm;
  }
};

// The text in modified UTF-8, the encoding of JNI and JVMTI: NUL takes two bytes, and a character
// beyond U+FFFF two surrogates of three bytes each. A null string is a NullPointerException.
inline std::string ToUtf8(JNIEnv* env, Ref<jstring> text) {
  if (!text) Throw(env, "java/lang/NullPointerException", "a null String was passed to C++");
  const auto release = [&](const char* chars) { env->ReleaseStringUTFChars(text.get(), chars); };
  const std::unique_ptr<const char, decltype(release)> chars(
      env->GetStringUTFChars(text.get(), nullptr), release);
  if (!chars) throw std::bad_alloc();
  return chars.get();
}

// The text must be modified UTF-8. A null pointer gives a null string.
inline Local<jstring> NewString(JNIEnv* env, const char* text) {
  if (text == nullptr) return nullptr;
  Local<jstring> string(env, env->NewStringUTF(text));
  CheckException(env);
  return string;
}

}  // namespace jni
