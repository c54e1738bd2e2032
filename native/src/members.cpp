#include <atomic>
#include <stdexcept>
#include <string>
#include <vector>

#include "Members_jni.h"
#include "java_arrays.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

// Java passes a primitive as the low bytes of a long, which is then a jvalue as it stands.
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(jvalue) == sizeof(jlong));

// Applies CASE to each type's descriptor letter, its name in JNI's functions, and its jvalue
// member.
#define FOR_EACH_TYPE(CASE) \
  CASE('Z', Boolean, z)     \
  CASE('B', Byte, b)        \
  CASE('C', Char, c)        \
  CASE('S', Short, s)       \
  CASE('I', Int, i)         \
  CASE('J', Long, j)        \
  CASE('F', Float, f)       \
  CASE('D', Double, d)      \
  CASE('L', Object, l)

// The values of one call or write, each from `references` if it is there and else from `bits`.
class Values {
 public:
  Values(JNIEnv* env, jni::Ref<jlongArray> bits, jni::Ref<jobjectArray> references)
      : env_(env), bits_(bits), values_(ReadRecords<jvalue>(env, bits)) {
    const jsize count = env->GetArrayLength(references.get());
    env->EnsureLocalCapacity(count + 1);
    jni::CheckException(env);
    for (jsize i = 0; i < count; i++) {
      if (jni::Local<jobject> object{env, env->GetObjectArrayElement(references.get(), i)}) {
        values_[i].l = object.get();
        owned_.push_back(std::move(object));
      }
    }
  }

  const jvalue* get() const { return values_.data(); }

  // A reference is returned. A primitive goes into the first of the bits.
  jni::Local<jobject> Result(jchar type, jvalue result) const {
    jni::CheckException(env_);
    if (type == 'L') {
      return {env_, result.l};
    }
    env_->SetLongArrayRegion(bits_.get(), 0, 1, &result.j);
    return nullptr;
  }

 private:
  JNIEnv* env_;
  jni::Ref<jlongArray> bits_;
  std::vector<jvalue> values_;
  std::vector<jni::Local<jobject>> owned_;
};

jvalue Zero() {
  jvalue value;
  value.j = 0;
  return value;
}

// `describe` is GetMethodName, or GetFieldName for the right class.
template <typename Id, typename Describe>
jlong FindId(JNIEnv* env, const Id* ids, jint count, jni::Ref<jstring> name,
             jni::Ref<jstring> descriptor, Describe describe) {
  const std::string wanted_name = jni::ToUtf8(env, name);
  const std::string wanted_descriptor = jni::ToUtf8(env, descriptor);
  for (jint i = 0; i < count; i++) {
    JvmtiBuffer<char> its_name(SharedJvmti(env));
    JvmtiBuffer<char> its_descriptor(SharedJvmti(env));
    Check(describe(ids[i], its_name.out(), its_descriptor.out()), "naming a member");
    if (wanted_name == its_name.get() && wanted_descriptor == its_descriptor.get()) {
      return reinterpret_cast<jlong>(ids[i]);
    }
  }
  throw std::runtime_error("the class no longer has " + wanted_name);
}

}  // namespace

jlong JNI_Members_MethodId(JNIEnv* env, jni::Ref<jclass> owner, jni::Ref<jstring> name,
                           jni::Ref<jstring> descriptor) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  JvmtiBuffer<jmethodID> ids(jvmti);
  jint count = 0;
  Check(jvmti->GetClassMethods(owner.get(), &count, ids.out()), "GetClassMethods");
  return FindId(env, ids.get(), count, name, descriptor, [&](jmethodID id, char** n, char** d) {
    return jvmti->GetMethodName(id, n, d, nullptr);
  });
}

jlong JNI_Members_FieldId(JNIEnv* env, jni::Ref<jclass> owner, jni::Ref<jstring> name,
                          jni::Ref<jstring> descriptor) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  JvmtiBuffer<jfieldID> ids(jvmti);
  jint count = 0;
  Check(jvmti->GetClassFields(owner.get(), &count, ids.out()), "GetClassFields");
  return FindId(env, ids.get(), count, name, descriptor, [&](jfieldID id, char** n, char** d) {
    return jvmti->GetFieldName(owner.get(), id, n, d, nullptr);
  });
}

jni::Local<jstring> JNI_Members_MethodSignature(JNIEnv* env, jlong id) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  JvmtiBuffer<char> generic(jvmti);
  Check(jvmti->GetMethodName(reinterpret_cast<jmethodID>(id), nullptr, nullptr, generic.out()),
        "GetMethodName");
  return jni::NewString(env, generic.get());
}

jni::Local<jstring> JNI_Members_FieldSignature(JNIEnv* env, jni::Ref<jclass> owner, jlong id) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  JvmtiBuffer<char> generic(jvmti);
  Check(jvmti->GetFieldName(owner.get(), reinterpret_cast<jfieldID>(id), nullptr, nullptr,
                            generic.out()),
        "GetFieldName");
  return jni::NewString(env, generic.get());
}

jni::Local<jobject> JNI_Members_Call(JNIEnv* env, jni::Ref<jclass> owner,
                                     jni::Ref<jobject> receiver, jlong id, jchar type,
                                     jni::Ref<jlongArray> bits, jni::Ref<jobjectArray> references) {
  const Values arguments(env, bits, references);
  const auto method = reinterpret_cast<jmethodID>(id);
  jvalue result = Zero();
  switch (type) {
#define CALL(letter, Name, member)                                                              \
  case letter:                                                                                  \
    result.member = receiver                                                                    \
                        ? env->Call##Name##MethodA(receiver.get(), method, arguments.get())     \
                        : env->CallStatic##Name##MethodA(owner.get(), method, arguments.get()); \
    break;
    FOR_EACH_TYPE(CALL)
    default:
      receiver ? env->CallVoidMethodA(receiver.get(), method, arguments.get())
               : env->CallStaticVoidMethodA(owner.get(), method, arguments.get());
  }
  return arguments.Result(type, result);
}

jni::Local<jobject> JNI_Members_Construct(JNIEnv* env, jni::Ref<jclass> owner, jlong id,
                                          jni::Ref<jlongArray> bits,
                                          jni::Ref<jobjectArray> references) {
  const Values arguments(env, bits, references);
  return {env, env->NewObjectA(owner.get(), reinterpret_cast<jmethodID>(id), arguments.get())};
}

// JNI reads and writes every field plainly. Full fences on both sides give what volatile promises.
jni::Local<jobject> JNI_Members_Access(JNIEnv* env, jni::Ref<jclass> owner,
                                       jni::Ref<jobject> holder, jlong id, jchar type,
                                       jboolean writes, jni::Ref<jlongArray> bits,
                                       jni::Ref<jobjectArray> references) {
  const Values value(env, bits, references);
  const auto field = reinterpret_cast<jfieldID>(id);
  jvalue previous = Zero();
  std::atomic_thread_fence(std::memory_order_seq_cst);
  switch (type) {
#define ACCESS(letter, Name, member)                                                 \
  case letter:                                                                       \
    previous.member = holder ? env->Get##Name##Field(holder.get(), field)            \
                             : env->GetStatic##Name##Field(owner.get(), field);      \
    if (writes) {                                                                    \
      holder ? env->Set##Name##Field(holder.get(), field, value.get()->member)       \
             : env->SetStatic##Name##Field(owner.get(), field, value.get()->member); \
    }                                                                                \
    break;
    FOR_EACH_TYPE(ACCESS)
    default:
      throw std::logic_error("no field has this type");
  }
  std::atomic_thread_fence(std::memory_order_seq_cst);
  return value.Result(type, previous);
}

}  // namespace heapside
