// Loads a library under musl with every symbol bound, as a JVM would, and runs its JNI_OnLoad
// against a JVM that has no memory. That must throw in C++, unwind, and raise a Java error.
#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>

static struct JNINativeInterface_ functions;
static JNIEnv env = &functions;

static void* Nothing(void) { return NULL; }

static jclass AnyClass(JNIEnv* unused, const char* name) { return (jclass)name; }

static jint Print(JNIEnv* unused, jclass type, const char* message) {
  printf("%s\n", (const char*)type);
  return JNI_OK;
}

static jint GetEnv(JavaVM* vm, void** into, jint version) {
  *into = &env;
  return JNI_OK;
}

int main(int count, char** arguments) {
  void* library = dlopen(arguments[1], RTLD_NOW);
  if (library == NULL) {
    puts(dlerror());
    return 1;
  }
  for (size_t i = 0; i < sizeof(functions) / sizeof(void*); i++) {
    ((void**)&functions)[i] = Nothing;
  }
  functions.FindClass = AnyClass;
  functions.ThrowNew = Print;
  const struct JNIInvokeInterface_ invocation = {.GetEnv = GetEnv};
  JavaVM vm = &invocation;
  jint (*on_load)(JavaVM*, void*) = dlsym(library, "JNI_OnLoad");
  on_load(&vm, NULL);
  return 0;
}
