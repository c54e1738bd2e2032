package io.heapside.object.call;

import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import io.heapside.jni.Classes;
import io.heapside.jni.DeclaredField;
import io.heapside.jni.Members;
import java.util.LinkedHashMap;
import java.util.Map;

/** Checks field writes. Checking may load classes, so it belongs on a {@link CallPool}. */
public final class FieldWriter {
  private final Converter converter;

  public FieldWriter(NamedClasses classes) {
    converter = new Converter(classes, true);
  }

  /** The action's result is the field's previous value. */
  public Action write(Target target, String name, Argument value) {
    DeclaredField field = find(target, name);
    Class<?> owner = field.owner();
    String fullName = owner.getTypeName() + "." + field.name();
    if (!field.isStatic() && target.object() == null) {
      throw target.needsInstance(name, "PUT /objects/{id}/fields/{name}");
    }
    String danger = Dangers.ofWriting(field);
    if (danger != null) {
      throw new Problem(Problem.Kind.BAD_REQUEST, fullName + " cannot be written: " + danger + ".");
    }
    long id = Members.idOf(field);
    JavaType type =
        SignatureParser.types(field.descriptor(), Members.fieldSignature(owner, id), owner).get(0);
    Fit fit = converter.fit(value, type);
    if (!fit.fits()) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST, "For " + fullName + ", the value " + fit.fault() + ".");
    }
    return new Action(
        "writes " + fullName,
        () -> {
          if (field.isStatic()) {
            // Or the initializer would overwrite the value later.
            HostClasses.initialize(owner);
          }
          Object holder = field.isStatic() ? null : owner.cast(target.object());
          return Members.write(owner, holder, id, type.letter(), fit.value().get());
        });
  }

  /** Instance fields go by their names in a summary, where a shadowed one is {@code name@Owner}. */
  private static DeclaredField find(Target target, String name) {
    Class<?> type = target.type();
    boolean staticsFirst = target.object() == null;
    HostClasses.link(type);
    Map<String, DeclaredField> fields = new LinkedHashMap<>();
    for (boolean statics : new boolean[] {staticsFirst, !staticsFirst}) {
      for (Class<?> owner : HostClasses.hierarchy(type)) {
        String suffix = "@" + owner.getName().replaceFirst(".*[.$]", "");
        for (DeclaredField field : Classes.declaredFields(owner)) {
          if (field.isStatic() == statics) {
            String key = field.name();
            while (fields.putIfAbsent(key, field) != null) {
              key += suffix;
            }
          }
        }
      }
    }
    DeclaredField field = fields.get(name);
    if (field == null) {
      throw new Problem(
          Problem.Kind.NOT_FOUND,
          "%s has no field %s.%s GET /classes/{name} lists a class's fields."
              .formatted(type.getTypeName(), name, NearestNames.hint(name, fields.keySet())));
    }
    return field;
  }
}
