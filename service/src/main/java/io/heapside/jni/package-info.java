/**
 * The bridge to the native library. A method {@code X.nativeFoo} is implemented by {@code
 * JNI_X_Foo} in {@code native/src}. Nothing here works before {@link
 * io.heapside.jni.NativeLibrary#load}.
 */
@NullMarked
package io.heapside.jni;

import org.jspecify.annotations.NullMarked;
