package io.heapside.http;

import io.heapside.query.GroupPage;
import io.heapside.query.Projection;
import io.heapside.query.RowPage;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the reply of /heap/instances in one of its formats. */
interface InstancesReply {
  /** With no projection, all fields are shown. */
  void rows(RowPage page, @Nullable Projection projection) throws IOException;

  void groups(GroupPage page) throws IOException;
}
