package io.heapside.retention.report;

import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import io.heapside.retention.Field;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Link;
import io.heapside.retention.Place;
import io.heapside.retention.Types;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns places into what one caller may see of them. All masking of replies happens here. */
final class Presenter {
  private final Inquiry inquiry;
  private final ValueReader reader;

  Presenter(Inquiry inquiry) {
    this.inquiry = inquiry;
    reader = inquiry.reader(false);
  }

  /** Under a secret name there is no id, as in a summary: an id would open the object bare. */
  Node node(Place place) {
    return isMasked(place) ? node(place.node(), null, true) : node(place.node(), place.object());
  }

  Node node(int node, @Nullable Object object) {
    return node(node, object, false);
  }

  private Node node(int node, @Nullable Object object, boolean masked) {
    int described = inquiry.types().describedBy(node);
    return new Node(
        object == null ? null : inquiry.idOf(object, node),
        object == null || inquiry.exactNodeOf(object) == node ? null : Node.BY_POSITION,
        inquiry.className(node),
        described < 0 ? null : inquiry.types().name(described),
        inquiry.graph().size(node),
        object == null && !masked,
        masked);
  }

  boolean isMasked(Place place) {
    return place.secret() && !inquiry.isAdmin();
  }

  /**
   * Whether naming the place would give a secret away: the caller may know the value of a string or
   * a number from elsewhere, and would learn that it is also someone's password.
   */
  boolean wouldBetray(Place place, Object subject) {
    return isMasked(place) && reader.scalar(reader.named(subject)) != null;
  }

  /** Null unless it is a scalar that the caller may see. */
  @Nullable Object scalar(@Nullable Value unmasked) {
    return unmasked == null ? null : reader.scalar(shown(unmasked));
  }

  private Value shown(Value unmasked) {
    return reader.asSeen(unmasked);
  }

  Via via(Link link) {
    Field field = link.field();
    String name = field == null ? null : field.name();
    Value key = link.key() == null ? null : shown(link.key());
    Object scalar = key == null ? null : reader.scalar(key);
    Object keyObject = key == null || scalar != null ? null : key.object();
    boolean indexed = link.kind() == Link.Kind.ELEMENT && link.index() >= 0;
    String text =
        switch (link.kind()) {
          case ROOT -> Root.of(inquiry.root((int) link.index())).description();
          case STATIC, FIELD -> field == null ? "a field" : field.label();
          case ELEMENT -> indexed ? "[" + link.index() + "]" : "an element";
          case KEY -> "a key";
          case VALUE -> keyText(key, scalar);
          case PART -> "a part of " + Types.shortened(inquiry.className(link.holder()));
          case CLASS -> "its class";
          case JVM -> "a reference inside the JVM";
        };
    return new Via(
        link.kind().name().toLowerCase(Locale.ROOT),
        link.soft() ? text + " (soft)" : text,
        name,
        indexed ? link.index() : null,
        scalar == null ? null : Phrases.cut(text(scalar)),
        keyObject == null ? null : inquiry.idOf(keyObject),
        key != null && key.isMasked(),
        link.soft());
  }

  private static String keyText(@Nullable Value key, @Nullable Object scalar) {
    Object object = key == null ? null : key.object();
    if (object == null) {
      return key != null && key.isMasked() ? "[a masked key]" : "a value";
    }
    if (scalar == null) {
      return "[a " + Types.shortened(object.getClass().getTypeName()) + "]";
    }
    String text =
        object instanceof CharSequence ? Phrases.quoted(text(scalar)) : Phrases.cut(text(scalar));
    return "[" + text + "]";
  }

  private static CharSequence text(Object scalar) {
    return scalar instanceof CharSequence text ? text : scalar.toString();
  }
}
