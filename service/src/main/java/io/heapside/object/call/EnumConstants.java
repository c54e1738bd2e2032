package io.heapside.object.call;

import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import io.heapside.jni.Members;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a constant by its field, so that checking a name does not initialize the enum. */
final class EnumConstants {
  private static final int ACC_ENUM = 0x4000;
  private static final int LISTED = 50;

  private EnumConstants() {}

  /** Letter case is ignored where that leaves one constant. */
  static Fit named(String name, Class<?> type) {
    HostClasses.link(type);
    List<DeclaredField> constants =
        Classes.declaredFields(type).stream()
            .filter(field -> field.isStatic() && (field.modifiers() & ACC_ENUM) != 0)
            .toList();
    List<DeclaredField> exact = constants.stream().filter(c -> c.name().equals(name)).toList();
    List<DeclaredField> found =
        exact.isEmpty()
            ? constants.stream().filter(c -> c.name().equalsIgnoreCase(name)).toList()
            : exact;
    if (found.size() != 1) {
      return Fit.none(
          "is not one of the constants of %s, %s"
              .formatted(
                  type.getName(),
                  constants.stream().limit(LISTED).map(DeclaredField::name).toList()));
    }
    return Fit.of(Fit.Level.CONVERTED, () -> read(found.get(0)));
  }

  private static @Nullable Object read(DeclaredField constant) {
    HostClasses.initialize(constant.owner());
    return constant
        .owner()
        .cast(Members.readStaticReference(constant.owner(), Members.idOf(constant)));
  }
}
