package io.heapside.object.model;

import io.heapside.jni.DeclaredField;
import java.security.PrivateKey;
import java.util.Map;
import java.util.regex.Pattern;
import javax.crypto.SecretKey;

/** What a field's name tells about its value. */
enum FieldRole {
  /** It says what the value is, and that is no secret. */
  NAME,
  /** It says that the value is a secret. */
  SECRET,
  /** It says nothing, as with a list's {@code elementData} or a lambda's {@code arg$1}. */
  NAMELESS,
  /** It leads past the keys that would have told. */
  MAP_INTERNAL;

  private static final Pattern TELLING_JDK_FIELD =
      Pattern.compile("name|.*Name|detailMessage|declaringClass|host");
  private static final Pattern PAYLOAD =
      Pattern.compile("value|key|data|bytes|chars|text|raw|content|encoded");

  /**
   * Spring Boot wraps every setting, passwords included. The first class lies under the setting's
   * name in a map; the second has the name beside it, but not as text.
   */
  private static final Map<String, FieldRole> SETTING_WRAPPERS =
      Map.of(
          "org.springframework.boot.origin.OriginTrackedValue", NAMELESS,
          "org.springframework.boot.context.properties.source.ConfigurationProperty", MAP_INTERNAL);

  /**
   * @param type the class of the object that has the field
   */
  static FieldRole of(DeclaredField field, Class<?> type, SecretNames secrets) {
    String name = field.name();
    if (secrets.matches(name)) {
      return SECRET;
    }
    if (field.isStatic()) {
      return NAME;
    }
    if (isKeyMaterial(field, type)
        || (PAYLOAD.matcher(name).matches() && secrets.matches(Shape.shortName(type)))) {
      return SECRET;
    }
    boolean inMap = Map.class.isAssignableFrom(type);
    if (field.descriptor().equals("Ljava/lang/ThreadLocal$ThreadLocalMap;")) {
      // The name that would tell is that of the field that holds the ThreadLocal.
      return MAP_INTERNAL;
    }
    if (inMap && field.descriptor().startsWith("[")) {
      // A library's map may keep its keys in one array and its values in another.
      return MAP_INTERNAL;
    }
    if (ScalaCollections.contains(field.owner())) {
      return ScalaCollections.isMapPart(type) ? MAP_INTERNAL : NAMELESS;
    }
    FieldRole ofWrapper = SETTING_WRAPPERS.get(field.owner().getName());
    if (ofWrapper != null && name.equals("value")) {
      return ofWrapper;
    }
    if (!JdkClasses.contains(field.owner())) {
      return name.startsWith("arg$") ? NAMELESS : NAME;
    }
    if (TELLING_JDK_FIELD.matcher(name).matches()) {
      return NAME;
    }
    // A map inside a view or a wrapper still has its keys.
    boolean keyed = name.equals("defaults") || field.descriptor().endsWith("Map;");
    return inMap && !keyed ? MAP_INTERNAL : NAMELESS;
  }

  private static boolean isKeyMaterial(DeclaredField field, Class<?> type) {
    return (PrivateKey.class.isAssignableFrom(type) || SecretKey.class.isAssignableFrom(type))
        && field.isReference()
        && !field.name().equals("algorithm");
  }
}
