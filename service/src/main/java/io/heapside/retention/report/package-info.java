/** The answers. Each is a record of names and numbers, in the shape that openapi.yaml gives it. */
@NullMarked
package io.heapside.retention.report;

import org.jspecify.annotations.NullMarked;
