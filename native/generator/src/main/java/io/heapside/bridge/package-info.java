/** The annotations that steer the JNI bridge generator. None of them reaches a class file. */
@NullMarked
package io.heapside.bridge;

import org.jspecify.annotations.NullMarked;
