#include "frames/frame_layout.h"

namespace heapside {
namespace {

constexpr uint32_t kMostRegisters = 1024;

// JDK 17 has one table for all three kinds. Call sites left it in 21, and the rest in 22.
FrameLayout::ResolvedEntries FindEntries(const VmStructs& vm, const char* table,
                                         const std::string& entry) {
  if (!vm.HasField(table)) {
    return {0, vm.SizeOf("ConstantPoolCache") + vm.Field("ConstantPoolCacheEntry::_indices"),
            vm.SizeOf("ConstantPoolCacheEntry")};
  }
  return {vm.Field(table),
          vm.Field(("Array<" + entry + ">::_data").c_str()) +
              vm.Field((entry + "::_cpool_index").c_str()),
          vm.SizeOf(entry.c_str())};
}

}  // namespace

FrameLayout::FrameLayout(const VmStructs& vm) : code(vm, UnguardedMemory()) {
  thread_list = vm.Field("ThreadsSMRSupport::_java_thread_list");
  thread_list_length = vm.Field("ThreadsList::_length");
  thread_list_items = vm.Field("ThreadsList::_threads");

  thread_object = vm.Field("JavaThread::_threadObj");
  thread_mounted = vm.HasField("JavaThread::_vthread") ? vm.Field("JavaThread::_vthread") : 0;
  thread_termination = vm.Field("JavaThread::_terminated");
  thread_not_terminated = static_cast<int32_t>(vm.Constant("JavaThread::_not_terminated"));
  thread_anchor = vm.Field("JavaThread::_anchor");
  thread_stack_base = vm.Field("JavaThread::_stack_base");
  thread_local_references =
      vm.FirstField({"JavaThread::_active_handles", "Thread::_active_handles"});
  thread_pending_exception = vm.Field("ThreadShadow::_pending_exception");
  // Not exported, but declared next.
  thread_deferred_updates = vm.Field("JavaThread::_vframe_array_last") + sizeof(Address);

  anchor_sp = vm.Field("JavaFrameAnchor::_last_Java_sp");
  anchor_pc = vm.Field("JavaFrameAnchor::_last_Java_pc");
  anchor_fp = vm.Field("JavaFrameAnchor::_last_Java_fp");
  call_wrapper_anchor = vm.Field("JavaCallWrapper::_anchor");
  call_stub_return = Peek<Address>(vm.Field("StubRoutines::_call_stub_return_address"));

  reference_block_top = vm.Field("JNIHandleBlock::_top");
  reference_block_next = vm.Field("JNIHandleBlock::_next");
  global_references = Peek<Address>(vm.Field("JNIHandles::_global_handles"));
  growable_array_length = vm.Field("GrowableArrayBase::_len");
  growable_array_items = vm.Field("GrowableArray<int>::_data");

  const auto interpreter = Peek<Address>(vm.Field("AbstractInterpreter::_code"));
  interpreter_start = Peek<Address>(interpreter + vm.Field("StubQueue::_stub_buffer"));
  interpreter_end =
      interpreter_start + Peek<uint32_t>(interpreter + vm.Field("StubQueue::_buffer_limit"));

  blob_frame_words = vm.Field("CodeBlob::_frame_size");
  blob_oop_maps = vm.Field("CodeBlob::_oop_maps");
  has_handler_offsets = vm.HasField("nmethod::_deopt_handler_offset");
  nmethod_deopt_handler =
      vm.FirstField({"nmethod::_deopt_handler_offset", "CompiledMethod::_deopt_handler_begin"});
  nmethod_deopt_mh_handler = vm.FirstField(
      {"nmethod::_deopt_mh_handler_offset", "CompiledMethod::_deopt_mh_handler_begin"});
  nmethod_original_pc = vm.Field("nmethod::_orig_pc_offset");
  // In JDK 25 the references are all that follows the code.
  nmethod_constants_start = vm.FirstField({"nmethod::_oops_offset", "CodeBlob::_data_offset"});
  nmethod_constants_end = vm.FirstField({"nmethod::_metadata_offset", "CodeBlob::_size"});
  oop_map_header = vm.SizeOf("ImmutableOopMap");
  first_stack_slot = Peek<uint32_t>(vm.Field("VMRegImpl::stack0"));
  if (first_stack_slot > kMostRegisters) {
    throw std::runtime_error("this JVM numbers its registers in an unknown way");
  }

  method_constants = vm.Field("Method::_constMethod");
  method_access = vm.Field("Method::_access_flags");
  const_method_pool = vm.Field("ConstMethod::_constants");
  const_method_words = vm.Field("ConstMethod::_constMethod_size");
  const_method_flags = vm.FirstField({"ConstMethod::_flags._flags", "ConstMethod::_flags"});
  const_method_code_size = vm.Field("ConstMethod::_code_size");
  const_method_signature = vm.Field("ConstMethod::_signature_index");
  const_method_max_locals = vm.Field("ConstMethod::_max_locals");
  const_method_max_stack = vm.Field("ConstMethod::_max_stack");
  const_method_code = vm.SizeOf("ConstMethod");

  pool_tags = vm.Field("ConstantPool::_tags");
  pool_cache = vm.Field("ConstantPool::_cache");
  pool_entries = vm.SizeOf("ConstantPool");
  resolved_fields =
      FindEntries(vm, "ConstantPoolCache::_resolved_field_entries", "ResolvedFieldEntry");
  resolved_methods =
      FindEntries(vm, "ConstantPoolCache::_resolved_method_entries", "ResolvedMethodEntry");
  resolved_call_sites =
      FindEntries(vm, "ConstantPoolCache::_resolved_indy_entries", "ResolvedIndyEntry");
}

}  // namespace heapside
