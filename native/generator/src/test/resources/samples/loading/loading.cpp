#include "Early_jni.h"
#include "Late_jni.h"
#include "Untouched_jni.h"

jint JNI_Late_Ask(JNIEnv* env) { return Java_Late_answer(env); }

jint JNI_Late_EarlyValue(JNIEnv* env) { return Java_Early_value(env); }

void JNI_Untouched_Nothing(JNIEnv*) {}
