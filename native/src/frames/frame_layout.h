#ifndef HEAPSIDE_FRAMES_FRAME_LAYOUT_H_
#define HEAPSIDE_FRAMES_FRAME_LAYOUT_H_

#include "code_cache.h"
#include "snapshot/child_memory.h"

namespace heapside {

// Where this JVM keeps threads, frames and methods. Members named after a structure are byte
// offsets within it.
struct FrameLayout {
  // Throws std::runtime_error if this JVM does not describe them.
  explicit FrameLayout(const VmStructs& vm);

  // A table through which a rewritten instruction names its entry in the constant pool.
  struct ResolvedEntries {
    // Where the ConstantPoolCache points to the table. Zero if the table follows the cache.
    Address table;
    // Of the first entry's 16-bit index into the constant pool, from the table or the cache.
    Address first_index;
    size_t entry_size;
  };

  Address thread_list;
  Address thread_list_length;
  Address thread_list_items;

  Address thread_object;
  // Zero in JDK 17.
  Address thread_mounted;
  Address thread_termination;
  int32_t thread_not_terminated;
  Address thread_anchor;
  Address thread_stack_base;
  Address thread_local_references;
  Address thread_pending_exception;
  Address thread_deferred_updates;

  Address anchor_sp;
  Address anchor_pc;
  Address anchor_fp;
  Address call_wrapper_anchor;
  Address call_stub_return;

  Address reference_block_top;
  Address reference_block_next;
  Address global_references;
  Address growable_array_length;
  Address growable_array_items;

  Address interpreter_start;
  Address interpreter_end;

  CodeCache code;
  Address blob_frame_words;
  Address blob_oop_maps;
  // Whether the two deoptimization handlers are given as offsets from the blob.
  bool has_handler_offsets;
  Address nmethod_deopt_handler;
  Address nmethod_deopt_mh_handler;
  Address nmethod_original_pc;
  Address nmethod_constants_start;
  Address nmethod_constants_end;
  size_t oop_map_header;
  // An oop map numbers the registers, and from here on the stack's 32-bit slots.
  uint32_t first_stack_slot;

  Address method_constants;
  Address method_access;
  Address const_method_pool;
  Address const_method_words;
  Address const_method_flags;
  Address const_method_code_size;
  Address const_method_signature;
  Address const_method_max_locals;
  Address const_method_max_stack;
  Address const_method_code;

  Address pool_tags;
  Address pool_cache;
  Address pool_entries;
  ResolvedEntries resolved_fields;
  ResolvedEntries resolved_methods;
  ResolvedEntries resolved_call_sites;
};

// Ends the child, and so leaves the roots to JVMTI, unless the condition holds.
inline void RequireKnown(bool condition) {
  if (!condition) {
    Fail(Failure::kUnknownFrame);
  }
}

}  // namespace heapside

#endif  // HEAPSIDE_FRAMES_FRAME_LAYOUT_H_
