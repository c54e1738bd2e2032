package io.heapside.monitor.jvm;

import io.heapside.jni.NativeLibrary;
import io.heapside.object.model.SecretNames;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.internal.misc.VM;

/** The JVM's arguments, where passwords are often passed. */
public final class Flags {
  private static final Pattern PASSWORD_IN_URL = Pattern.compile("://[^/@]*@");

  private final SecretNames secrets;

  public Flags(SecretNames secrets) {
    this.secrets = secrets;
  }

  public List<String> visibleTo(boolean admin) {
    String[] arguments =
        NativeLibrary.isLoaded() ? VM.getRuntimeArguments() : Management.arguments();
    return arguments == null
        ? List.of()
        : Stream.of(arguments).map(flag -> admin ? flag : masked(flag)).toList();
  }

  /** A value can hold names of its own, as in {@code -Durl=jdbc:x?user=a&password=b}. */
  private String masked(String flag) {
    int equals = flag.indexOf('=');
    boolean isSecret =
        PASSWORD_IN_URL.matcher(flag).find()
            || Stream.of(flag.replaceFirst("^-D", "").split("[=,;&?:\\s]", -1))
                .anyMatch(secrets::matches);
    return equals >= 0 && isSecret ? flag.substring(0, equals + 1) + "(masked)" : flag;
  }
}
