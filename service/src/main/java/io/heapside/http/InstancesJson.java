package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.jni.Classes;
import io.heapside.object.Inspector;
import io.heapside.object.SummaryOptions;
import io.heapside.object.SummaryWriter;
import io.heapside.query.GroupPage;
import io.heapside.query.Projection;
import io.heapside.query.RowPage;
import io.heapside.query.Totals;
import io.heapside.retention.report.Node;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The replies of /heap/instances as JSON. */
record InstancesJson(Call call, Inspector inspector, SummaryOptions options)
    implements InstancesReply {

  @Override
  public void rows(RowPage page, @Nullable Projection projection) throws IOException {
    call.json(
        json -> {
          start(json, page.totals(), page.totals().isComplete(), page.truncated());
          if (page.offset() > 0) {
            json.writeNumberField("offset", page.offset());
          }
          if (page.nextCursor() != null) {
            json.writeStringField("nextCursor", page.nextCursor());
          }
          json.writeArrayFieldStart("instances");
          if (projection == null) {
            SummaryWriter writer = inspector.summaryWriter(json, options);
            List<Long> retained = page.retained();
            for (int i = 0; i < page.rows().size(); i++) {
              if (retained == null) {
                writer.write(page.rows().get(i));
              } else {
                writer.write(page.rows().get(i), retained.get(i));
              }
            }
          } else {
            projected(json, page, projection);
          }
          end(json, page.totals());
        });
  }

  @Override
  public void groups(GroupPage page) throws IOException {
    call.json(
        json -> {
          boolean complete = page.totals().isComplete() && page.ungrouped() == 0;
          start(json, page.totals(), complete, page.groups().size() < page.distinct());
          json.writeNumberField("distinct", page.distinct());
          writeIfAny(json, "ungrouped", page.ungrouped());
          json.writeArrayFieldStart("groups");
          ResultWriter values = new ResultWriter(json, inspector, options);
          for (GroupPage.Group group : page.groups()) {
            json.writeStartObject();
            json.writeFieldName("value");
            values.write(group.value());
            json.writeNumberField("count", group.count());
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("instances");
          end(json, page.totals());
        });
  }

  private void projected(JsonGenerator json, RowPage page, Projection projection)
      throws IOException {
    ResultWriter values = new ResultWriter(json, inspector, options);
    List<String> names = projection.names();
    List<Long> retained = page.retained();
    for (int i = 0; i < page.rows().size(); i++) {
      Object row = page.rows().get(i);
      json.writeStartObject();
      json.writeStringField("id", inspector.handles().idOf(row));
      json.writeStringField("class", row.getClass().getTypeName());
      json.writeNumberField("size", Classes.sizeOf(row));
      if (retained != null) {
        json.writeNumberField("retainedBytes", retained.get(i));
      }
      json.writeObjectFieldStart("fields");
      int column = 0;
      for (; column < names.size() && !values.isFull(); column++) {
        json.writeFieldName(names.get(column));
        values.write(projection.cell(row, column));
      }
      json.writeEndObject();
      if (column < names.size()) {
        json.writeBooleanField("truncated", true);
      }
      json.writeEndObject();
    }
  }

  private static void start(JsonGenerator json, Totals totals, boolean complete, boolean truncated)
      throws IOException {
    json.writeStartObject();
    json.writeNumberField("count", totals.count());
    json.writeNumberField("bytes", totals.bytes());
    json.writeNumberField("matched", totals.matched());
    json.writeBooleanField("complete", complete);
    if (totals.byPosition()) {
      json.writeStringField("identity", Node.BY_POSITION);
    }
    writeIfAny(json, "missing", totals.missing());
    writeIfAny(json, "failed", totals.failed());
    if (totals.failure() != null) {
      json.writeStringField("failure", totals.failure());
    }
    if (truncated) {
      json.writeBooleanField("truncated", true);
    }
  }

  private static void end(JsonGenerator json, Totals totals) throws IOException {
    json.writeEndArray();
    ScanParameters.write(json, totals.cost());
    json.writeEndObject();
  }

  private static void writeIfAny(JsonGenerator json, String name, long count) throws IOException {
    if (count > 0) {
      json.writeNumberField(name, count);
    }
  }
}
