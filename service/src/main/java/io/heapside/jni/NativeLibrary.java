package io.heapside.jni;

import io.heapside.base.Problem;
import io.heapside.base.ScratchFile;
import io.heapside.bridge.JNINamespace;
import io.heapside.config.ScratchDirs;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unpacks and loads the native library, once for the private loader. */
@JNINamespace("heapside")
public final class NativeLibrary {
  private static volatile @Nullable String absence = "The native library has not been loaded.";

  private NativeLibrary() {}

  /**
   * Loads the library, and exports two internal JDK packages to Heapside's own loader alone. The
   * file is readable by its owner only, and is deleted once it is mapped.
   *
   * @throws SetupException if the library cannot be used here; a later call tries again
   */
  public static synchronized void load(Path workDir) {
    if (isLoaded()) {
      return;
    }
    try {
      loadFromAny(ScratchDirs.of(workDir));
    } catch (SetupException e) {
      absence = e.getMessage();
      throw e;
    }
    for (String internal : List.of("jdk.internal.misc", "jdk.internal.vm")) {
      nativeExport(Object.class.getModule(), internal, NativeLibrary.class.getModule());
    }
    absence = null;
  }

  /** Until it is, nothing may use a native method or the JDK's internal packages. */
  public static boolean isLoaded() {
    return absence == null;
  }

  /** Why it is not loaded, and the remedy. Null if it is. */
  public static @Nullable String absence() {
    return absence;
  }

  /** Refuses with the reason, unless it is loaded. */
  public static void require() {
    String reason = absence;
    if (reason != null) {
      throw new Problem(Problem.Kind.UNAVAILABLE, "Heapside cannot read the heap. " + reason);
    }
  }

  /** Disposes of the shared JVMTI environments. No thread may be using the library meanwhile. */
  public static void releaseEnvironments() {
    if (isLoaded()) {
      nativeReleaseEnvironments();
    }
  }

  private static void loadFromAny(List<Path> directories) {
    Platform platform = Platform.current();
    SetupException first = null;
    for (Path directory : directories) {
      SetupException unfit = tryIn(directory, platform);
      if (unfit == null) {
        return;
      }
      first = first == null ? unfit : first;
    }
    throw first == null ? new SetupException("Set workDir to a writable directory.") : first;
  }

  /** Returns what is wrong with the directory, and throws what no other directory would mend. */
  private static @Nullable SetupException tryIn(Path directory, Platform platform) {
    try (InputStream packed = NativeLibrary.class.getResourceAsStream(platform.resource())) {
      if (packed == null) {
        throw new SetupException(
            "This jar has no native library for %s. Use a release jar, or build one on this platform."
                .formatted(platform.folder()));
      }
      try (ScratchFile library = ScratchFile.write(directory, ".so", packed)) {
        if (isOnNoexecMount(library.path())) {
          return new SetupException(
              "Cannot load the native library from %s, which is mounted noexec. Set workDir to a directory that is not."
                  .formatted(directory));
        }
        System.load(library.path().toString());
        return null;
      }
    } catch (IOException e) {
      return new SetupException(
          "Cannot write the native library to " + directory,
          e,
          "Set workDir to a writable directory.");
    } catch (UnsatisfiedLinkError e) {
      throw new SetupException(
          "Cannot load the native library for %s: %s. Use a release jar, or build one on this platform."
              .formatted(platform.folder(), e.getMessage()));
    } catch (IllegalCallerException e) {
      throw new SetupException(
          "The JVM denies native access. Start it with --enable-native-access=ALL-UNNAMED.");
    }
  }

  /** access(2) refuses X_OK on such a mount, whatever the file's mode. */
  private static boolean isOnNoexecMount(Path file) {
    return file.toFile().setExecutable(true) && !Files.isExecutable(file) && Files.exists(file);
  }

  private static native void nativeExport(Module from, String packageName, Module to);

  private static native void nativeReleaseEnvironments();
}
