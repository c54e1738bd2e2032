package io.heapside.jni;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the dynamic linker has loaded. Names arrive as bytes, which need not be valid UTF-8. */
@JNINamespace("heapside")
public final class SharedLibraries {
  /**
   * One mapped file.
   *
   * @param bytes from the first mapped byte to the last
   */
  public record Library(String path, long address, long bytes) {}

  /**
   * A place in a library.
   *
   * @param symbol null unless an exported symbol starts exactly there
   * @param offset from the start of the library's mapping
   */
  public record Location(String library, @Nullable String symbol, long offset) {}

  private SharedLibraries() {}

  /** In the order of loading, the executable first. */
  public static List<Library> loaded() {
    List<Library> libraries = new ArrayList<>();
    nativeLoaded(libraries);
    return libraries;
  }

  /** Null if no library holds the address. */
  public static @Nullable Location locate(long address) {
    return nativeLocate(address);
  }

  @CalledByNative
  private static void add(List<Library> libraries, byte[] path, long address, long bytes) {
    libraries.add(new Library(new String(path, UTF_8), address, bytes));
  }

  @CalledByNative
  private static Location location(byte[] library, byte[] symbol, long offset) {
    return new Location(
        new String(library, UTF_8), symbol.length == 0 ? null : new String(symbol, UTF_8), offset);
  }

  private static native void nativeLoaded(List<Library> libraries);

  private static native @Nullable Location nativeLocate(long address);
}
