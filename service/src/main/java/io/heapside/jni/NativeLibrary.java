package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Unpacks and loads the native library. */
@JNINamespace("heapside")
public final class NativeLibrary {
  private NativeLibrary() {}

  /**
   * Loads the library, and exports {@code jdk.internal.misc} to Heapside's own loader alone. The
   * file is readable by its owner only, and is deleted once it is mapped.
   *
   * @throws IOException with a message for the operator, if the library cannot be used here
   */
  public static void load(Path workDir) throws IOException {
    String platform =
        (System.getProperty("os.name") + "-" + System.getProperty("os.arch"))
            .toLowerCase(Locale.ROOT);
    try (InputStream packed =
        NativeLibrary.class.getResourceAsStream("/native/" + platform + "/libheapside.so")) {
      if (packed == null) {
        throw new IOException("this jar has no native library for " + platform);
      }
      unpackAndLoad(packed, workDir);
    }
    nativeExport(Object.class.getModule(), "jdk.internal.misc", NativeLibrary.class.getModule());
  }

  private static void unpackAndLoad(InputStream packed, Path workDir) throws IOException {
    try {
      Path file = Files.createTempFile(workDir, "libheapside", ".so");
      try {
        try (OutputStream out = Files.newOutputStream(file)) {
          packed.transferTo(out);
        }
        System.load(file.toAbsolutePath().toString());
      } finally {
        Files.delete(file);
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new IOException(
          "the native library cannot be loaded from "
              + workDir
              + "; set workDir to a writable directory that is not mounted noexec ("
              + e
              + ")",
          e);
    } catch (IllegalCallerException e) {
      throw new IOException(
          "the JVM denies native access; start it with --enable-native-access=ALL-UNNAMED", e);
    }
  }

  private static native void nativeExport(Module from, String packageName, Module to);
}
