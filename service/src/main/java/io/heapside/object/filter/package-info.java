/**
 * CEL expressions over live objects. They read through {@link io.heapside.object.model.ValueReader}
 * alone, so they call nothing, change nothing and see nothing that is masked. Start at {@link
 * io.heapside.object.filter.Expression}.
 */
@NullMarked
package io.heapside.object.filter;

import org.jspecify.annotations.NullMarked;
