package io.heapside.monitor.watch;

import io.heapside.config.Section;
import io.heapside.config.Syntax;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where objects come from: a class's instances, or one of its static fields.
 *
 * @param isCountOnly whether no instance needs to be held
 */
record Target(
    String className,
    @Nullable String staticField,
    @Nullable String loader,
    boolean subclasses,
    boolean isCountOnly) {
  static final List<String> KEYS = List.of("class", "static", "loader", "subclasses");

  static Target of(Section section) {
    Optional<String> type = section.get("class", Syntax.TEXT);
    Optional<String> field = section.get("static", Syntax.TEXT);
    String loader = section.get("loader", Syntax.TEXT).orElse(null);
    boolean subclasses = section.get("subclasses", Syntax.BOOLEAN).orElse(true);
    if (type.isPresent() == field.isPresent()) {
      throw section.fault("give either 'class' or 'static'");
    } else if (type.isPresent()) {
      return new Target(type.get(), null, loader, subclasses, false);
    }
    String name = field.get().replace("::", ".").replace('#', '.');
    int dot = name.lastIndexOf('.');
    if (dot <= 0 || dot == name.length() - 1) {
      throw section.fault("'static' must name a class and its field, as in com.shop.Carts.OPEN");
    }
    return new Target(name.substring(0, dot), name.substring(dot + 1), loader, false, false);
  }

  static Target counting(String className) {
    return new Target(className, null, null, true, true);
  }
}
