package io.heapside.http;

import io.heapside.jni.Classes;
import io.heapside.object.Inspector;
import io.heapside.object.model.Contents;
import io.heapside.object.model.ReadLimitReached;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import io.heapside.query.GroupPage;
import io.heapside.query.Projection;
import io.heapside.query.RowPage;
import io.heapside.query.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The replies of /heap/instances as a text table or CSV.
 *
 * @param limitWasGiven if so, CSV does not warn that the limit left rows out
 */
record InstancesTable(Call call, Inspector inspector, ReplyFormat format, boolean limitWasGiven)
    implements InstancesReply {
  private static final int MAX_COLUMNS = 50;

  /** Columns for what an object stands for, named so that no field can be meant. */
  private static final String VALUE = "(value)";

  private static final String LENGTH = "(length)";

  @Override
  public void rows(RowPage page, @Nullable Projection projection) throws IOException {
    ValueReader reader = inspector.model().reader(call.isAdmin());
    List<String> all = projection == null ? namesIn(page.rows(), reader) : projection.names();
    List<String> names = all.subList(0, Math.min(all.size(), MAX_COLUMNS));
    if (page.nextCursor() != null) {
      call.header("Heapside-Next-Cursor", page.nextCursor());
    }
    List<Long> retained = page.retained();
    List<String> own =
        List.of("id", "class", "size", "retainedBytes").subList(0, retained == null ? 3 : 4);
    // A field may well be called id or size.
    Stream<String> headings = names.stream().map(n -> own.contains(n) ? "this." + n : n);
    Table table = open(page.totals(), 0, Stream.concat(own.stream(), headings).toList());
    Cells cells = new Cells(inspector, call.isAdmin(), table);
    for (int at = 0; at < page.rows().size(); at++) {
      Object row = page.rows().get(at);
      List<String> line = new ArrayList<>();
      line.add(inspector.handles().idOf(row));
      line.add(row.getClass().getTypeName());
      line.add(Long.toString(Classes.sizeOf(row)));
      if (retained != null) {
        line.add(retained.get(at).toString());
      }
      for (int i = 0; i < names.size(); i++) {
        line.add(
            cells.of(
                projection == null ? cell(row, names.get(i), reader) : projection.cell(row, i)));
      }
      table.row(line);
    }
    if (names.size() < all.size()) {
      table.warn("Cut: there are more than " + MAX_COLUMNS + " fields. Choose some with fields=.");
    }
    if (page.nextCursor() != null) {
      table.cutByLimit(limitWasGiven, "more rows follow with cursor=" + page.nextCursor());
    } else if (page.truncated() && !page.rows().isEmpty()) {
      table.warn("Cut: the result holds no more of the matches. Narrow it with where=.");
    }
    table.end();
  }

  @Override
  public void groups(GroupPage page) throws IOException {
    Table table = open(page.totals(), page.ungrouped(), List.of("value", "count"));
    Cells cells = new Cells(inspector, call.isAdmin(), table);
    for (GroupPage.Group group : page.groups()) {
      table.row(List.of(cells.of(group.value()), Long.toString(group.count())));
    }
    if (page.groups().size() < page.distinct()) {
      table.cutByLimit(limitWasGiven, "there are " + page.distinct() + " groups. Raise limit.");
    }
    table.end();
  }

  private Table open(Totals totals, long ungrouped, List<String> columns) throws IOException {
    call.header("Heapside-Matched", Long.toString(totals.matched()));
    call.header("Heapside-Complete", Boolean.toString(totals.isComplete() && ungrouped == 0));
    Table table = Table.open(call, format, columns);
    table.remark(
        "%s matched of %s instances in %s bytes. %s"
            .formatted(
                totals.matched(), totals.count(), totals.bytes(), Table.describe(totals.cost())));
    if (totals.byPosition()) {
      table.warn("By position: an instance that has moved since the scan has another's size.");
    }
    if (totals.missing() > 0) {
      table.warn("Incomplete: " + totals.missing() + " instances could not be fetched.");
    }
    if (totals.failed() > 0) {
      table.warn("Incomplete: for " + totals.failed() + " instances, " + totals.failure());
    }
    if (ungrouped > 0) {
      table.warn("Incomplete: " + ungrouped + " matches are in no group, for too many values.");
    }
    return table;
  }

  /** The fields that the rows' summaries would show. */
  private static List<String> namesIn(List<Object> rows, ValueReader reader) {
    Set<String> names = new LinkedHashSet<>();
    for (int i = 0; i < rows.size() && names.size() <= MAX_COLUMNS; i++) {
      Value value = reader.bare(rows.get(i));
      boolean isScalar = standsForOne(value, reader);
      boolean isContainer = lengthOf(value, reader) != null;
      if (isScalar || isContainer) {
        names.add(isScalar ? VALUE : LENGTH);
      }
      boolean explained = isScalar || isContainer || value.object() instanceof Thread;
      names.addAll(explained ? reader.extraFieldNames(value) : reader.fieldNames(value));
    }
    return List.copyOf(names);
  }

  private static @Nullable Object cell(Object row, String name, ValueReader reader) {
    Value value = reader.bare(row);
    return switch (name) {
      case VALUE -> standsForOne(value, reader) ? value : null;
      case LENGTH -> lengthOf(value, reader);
      default -> reader.field(value, name);
    };
  }

  private static boolean standsForOne(Value value, ValueReader reader) {
    return value.isMasked() || reader.scalar(value) != null || reader.held(value) != null;
  }

  private static @Nullable Object lengthOf(Value value, ValueReader reader) {
    try {
      Contents contents = reader.contents(value);
      return contents == null ? null : contents.length();
    } catch (ReadLimitReached e) {
      return "(too long to count)";
    }
  }
}
