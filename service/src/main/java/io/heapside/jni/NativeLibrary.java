package io.heapside.jni;

import io.heapside.base.ScratchFile;
import io.heapside.bridge.JNINamespace;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** Unpacks and loads the native library. */
@JNINamespace("heapside")
public final class NativeLibrary {
  private NativeLibrary() {}

  /**
   * Loads the library, and exports two internal JDK packages to Heapside's own loader alone. The
   * file is readable by its owner only, and is deleted once it is mapped.
   *
   * @throws SetupException if the library cannot be used here
   */
  public static void load(Path workDir) {
    Platform platform = Platform.current();
    try (InputStream packed = NativeLibrary.class.getResourceAsStream(platform.resource())) {
      if (packed == null) {
        throw new SetupException(
            "This jar has no native library for " + platform.folder() + ". Build it there.");
      }
      unpackAndLoad(packed, workDir);
    } catch (IOException e) {
      throw new SetupException(
          "Cannot write the native library to " + workDir,
          e,
          "Set workDir to a writable directory.");
    } catch (UnsatisfiedLinkError e) {
      throw new SetupException(
          "Cannot load the native library: %s. Set workDir to a directory that is not mounted noexec, or build the jar on this platform."
              .formatted(e.getMessage()));
    } catch (IllegalCallerException e) {
      throw new SetupException(
          "The JVM denies native access. Start it with --enable-native-access=ALL-UNNAMED.");
    }
    for (String internal : List.of("jdk.internal.misc", "jdk.internal.vm")) {
      nativeExport(Object.class.getModule(), internal, NativeLibrary.class.getModule());
    }
  }

  private static void unpackAndLoad(InputStream packed, Path workDir) throws IOException {
    try (ScratchFile library = ScratchFile.write(workDir, ".so", packed)) {
      System.load(library.path().toString());
    }
  }

  private static native void nativeExport(Module from, String packageName, Module to);
}
