package io.heapside.retention;

import io.heapside.jni.DeclaredField;

/**
 * A reference field, by names only.
 *
 * @param shadowedName its name in a summary if a subclass shadows it
 */
public record Field(String owner, String name, String shadowedName, Role role) {
  /** Only the fields of the JDK's collections have the last four roles. */
  public enum Role {
    STATIC,
    PLAIN,
    KEY,
    VALUE,
    ITEM,
    /** It leads on into the collection's structure, or to something beside its contents. */
    STRUCTURE
  }

  static Field of(DeclaredField field) {
    String owner = field.owner().getName();
    String shortOwner =
        owner.substring(Math.max(owner.lastIndexOf('.'), owner.lastIndexOf('$')) + 1);
    return new Field(owner, field.name(), field.name() + "@" + shortOwner, roleOf(field));
  }

  private static Role roleOf(DeclaredField field) {
    if (field.isStatic()) {
      return Role.STATIC;
    }
    if (!TypeKind.isJdkCollectionPart(field.owner())) {
      return Role.PLAIN;
    }
    return switch (field.name()) {
      case "key", "k", "k0" -> Role.KEY;
      case "value", "val", "v", "v0" -> Role.VALUE;
      case "item", "element", "e0", "e1" -> Role.ITEM;
      case "defaults" -> Role.PLAIN;
      default -> Role.STRUCTURE;
    };
  }

  /** As {@code static Cache.entries} or {@code Session.cart}. */
  public String label() {
    return (role == Role.STATIC ? "static " : "") + Types.shortened(owner) + "." + name;
  }
}
