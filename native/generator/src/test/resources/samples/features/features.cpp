#include <stdexcept>
#include <thread>

#include "Failures_jni.h"
#include "Shapes_jni.h"
#include "Types_jni.h"

using jni::Local;
using jni::Ref;

static_assert(!std::is_copy_constructible_v<Local<jobject>>);
static_assert(!std::is_copy_constructible_v<jni::Global<jobject>>);
static_assert(!std::is_convertible_v<jstring, Ref<jstring>>);
static_assert(!std::is_convertible_v<Ref<jobject>, Ref<jstring>>);
static_assert(!std::is_convertible_v<Local<jclass>, Ref<jstring>>);
static_assert(!std::is_convertible_v<Ref<jobject>, Local<jobject>>);

namespace a::b {

Local<jstring> JNI_Types_Primitives(JNIEnv* env, jboolean z, jbyte b, jchar c, jshort s, jint i,
                                    jlong j, jfloat f, jdouble d) {
  return Java_Types_show(env, z, b, c, s, i, j, f, d);
}

Local<jstring> JNI_Types_References(JNIEnv* env, Ref<jclass> type, Ref<jthrowable> exception,
                                    Ref<jlongArray> longs, Ref<jobjectArray> ints,
                                    Ref<jobject> number, Ref<jobjectArray> rest) {
  return Java_Types_showReferences(env, type, exception, longs, ints, number, rest);
}

Local<jstring> JNI_Types_Results(JNIEnv* env) {
  return Java_Types_show(env, Java_Types_z(env), Java_Types_b(env), Java_Types_c(env),
                         Java_Types_s(env), Java_Types_i(env), Java_Types_j(env), Java_Types_f(env),
                         Java_Types_d(env));
}

Local<jstring> JNI_Types_ThroughUtf8(JNIEnv* env, Ref<jstring> text) {
  return jni::NewString(env, jni::ToUtf8(env, text).c_str());
}

jint JNI_Types_Utf8Length(JNIEnv* env, Ref<jstring> text) { return jni::ToUtf8(env, text).size(); }

Local<jobject> JNI_Types_Self(JNIEnv* env, Ref<jobject> self) {
  return Local<jobject>::Copy(env, self);
}

struct Sum {
  void Add(JNIEnv*, jlong amount) noexcept { total += amount; }
  jlong total = 0;
};

// Sum is the second base, so calling Add has to adjust the pointer.
class Counter : private std::string, public Sum {
 public:
  struct Limits {
    jint Max(JNIEnv*) { return max; }
    jint max = 99;
  };

  Counter(JNIEnv* env, Ref<jobject> held) : held_(env, held) {}
  jlong Total(JNIEnv*) const { return total; }
  jboolean Holds(JNIEnv* env, Ref<jobject> self) {
    return env->IsSameObject(self.get(), held_.get());
  }

  void DestroyOnAnotherThread(JNIEnv* env) {
    JavaVM* vm = nullptr;
    env->GetJavaVM(&vm);
    std::thread([this, vm] {
      void* attached = nullptr;
      vm->AttachCurrentThread(&attached, nullptr);
      delete this;
      vm->DetachCurrentThread();
    }).join();
  }

 private:
  jni::Global<jobject> held_;
};

}  // namespace a::b

#include "Counter_jni.h"

jlong a::b::JNI_Counter_Create(JNIEnv* env, Ref<jobject> held) {
  // Destroyed at exit, when no thread is attached any more.
  static const jni::Global<jstring> until_exit(env, jni::NewString(env, "static"));
  return reinterpret_cast<jlong>(new Counter(env, held));
}

jlong a::b::JNI_Counter_Limits(JNIEnv*) {
  static Counter::Limits limits;
  return reinterpret_cast<jlong>(&limits);
}

Local<jobject> JNI_Maker_Point(JNIEnv* env, jboolean origin) {
  return origin ? Java_Point_Origin(env) : Java_Point_Constructor(env, 3, 4);
}

Local<jstring> JNI_Maker_LabelText(JNIEnv* env, Ref<jstring> text) {
  return Java_Label_text(env, Java_Label_Constructor(env, text));
}

Local<jobject> JNI_Maker_Inner(JNIEnv* env, Ref<jobject> outer, Ref<jstring> name) {
  return Java_Inner_Constructor(env, outer, name);
}

Local<jstring> JNI_Maker_NameOf(JNIEnv* env, Ref<jobject> named) {
  return Java_Named_name(env, named);
}

// Allocates several times the heap's size, so that leaked references run out of memory.
void JNI_Maker_Churn(JNIEnv* env, jint count) {
  const std::string text(50'000, 'x');
  Local<jobject> latest;
  for (jint i = 0; i < count; i++) {
    latest = jni::NewString(env, text.c_str());
    Java_Label_text(env, Java_Label_Constructor(env, jni::NewString(env, text.c_str())));
  }
}

static jint unwound = 0;

jint JNI_Failures_Unwound(JNIEnv*) { return unwound; }

Local<jstring> JNI_Failures_Fail(JNIEnv* env, Ref<jstring> way) {
  struct CountsUnwinding {
    ~CountsUnwinding() { unwound += std::uncaught_exceptions(); }
  } counts;
  const std::string how = jni::ToUtf8(env, way);
  if (how == "constructor") Java_Failures_Constructor(env);
  if (how == "throw") jni::Throw(env, "java/lang/ArithmeticException", "from C++");
  if (how == "std") throw std::out_of_range("what");
  if (how == "bad_alloc") throw std::bad_alloc();
  if (how == "int") throw 7;
  try {
    Java_Failures_fail(env);
  } catch (const jni::PendingException&) {
    if (how == "method") throw;
    if (how == "std while pending") throw std::out_of_range("later");
    if (how == "call while pending") Java_Failures_say(env, way);
    env->ExceptionClear();
    if (how == "cleared") throw;
  }
  return jni::NewString(env, "recovered");
}
