package io.heapside.object.natives;

import io.heapside.base.Problem;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredMethod;
import io.heapside.jni.Members;
import io.heapside.jni.NativeBindings;
import io.heapside.jni.SharedLibraries;
import java.lang.ref.Reference;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A native method and the function that it calls.
 *
 * @param address zero while it is unbound
 * @param location null if it is unbound, or bound to code that no library holds
 */
public record NativeMethod(
    DeclaredMethod method, long address, SharedLibraries.@Nullable Location location) {

  /**
   * The native methods that a linked class declares.
   *
   * @throws Problem 503 on a JVM whose bindings cannot be read
   */
  public static List<NativeMethod> declaredBy(Class<?> type) {
    return Classes.declaredMethods(type).stream()
        .filter(method -> Modifier.isNative(method.modifiers()))
        .map(NativeMethod::read)
        .toList();
  }

  private static NativeMethod read(DeclaredMethod method) {
    long id = Members.idOf(method);
    long address;
    try {
      address = NativeBindings.functionOf(id);
    } catch (RuntimeException unknownJvm) {
      throw new Problem(
          Problem.Kind.UNAVAILABLE,
          "Native bindings cannot be read here: %s. Start the JVM with -Xlog:jni+resolve=debug to see them."
              .formatted(unknownJvm.getMessage()));
    } finally {
      Reference.reachabilityFence(method);
    }
    return new NativeMethod(method, address, address == 0 ? null : SharedLibraries.locate(address));
  }
}
