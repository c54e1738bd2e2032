#include "NativeLibrary_jni.h"
#include "jvmti_env.h"

namespace heapside {

void JNI_NativeLibrary_Export(JNIEnv* env, jni::Ref<jobject> from, jni::Ref<jstring> package_name,
                              jni::Ref<jobject> to) {
  Check(SharedJvmti(env)->AddModuleExports(from.get(), jni::ToUtf8(env, package_name).c_str(),
                                           to.get()),
        "AddModuleExports");
}

void JNI_NativeLibrary_ReleaseEnvironments(JNIEnv*) { ReleaseSharedJvmti(); }

}  // namespace heapside
