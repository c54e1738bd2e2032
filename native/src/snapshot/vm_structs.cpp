#include "snapshot/vm_structs.h"

#include <dlfcn.h>

#include <memory>
#include <stdexcept>

namespace heapside {
namespace {

// One exported table. Its rows end at the first whose `name_column` is null.
class Rows {
 public:
  Rows(void* jvm, const std::string& kind, const char* name_column)
      : jvm_(jvm),
        prefix_("gHotSpotVM" + kind + "Entry"),
        row_(Exported("gHotSpotVM" + kind + "s")),
        stride_(Exported(prefix_ + "ArrayStride")),
        name_offset_(Column(name_column)) {}

  const char* name() const { return Get<const char*>(name_offset_); }
  void Next() { row_ += stride_; }
  Address Column(const char* column) const { return Exported(prefix_ + column + "Offset"); }

  template <typename T>
  T Get(Address column) const {
    return Peek<T>(row_ + column);
  }

 private:
  Address Exported(const std::string& symbol) const {
    void* address = dlsym(jvm_, symbol.c_str());
    if (address == nullptr) {
      throw std::runtime_error("this JVM is not HotSpot: it does not export " + symbol);
    }
    return Peek<Address>(reinterpret_cast<Address>(address));
  }

  void* jvm_;
  std::string prefix_;
  Address row_;
  Address stride_;
  Address name_offset_;
};

template <typename T>
void ReadValues(Rows rows, const char* column, std::map<std::string, Address>& into) {
  const Address value = rows.Column(column);
  for (; rows.name() != nullptr; rows.Next()) {
    into[rows.name()] = static_cast<Address>(rows.Get<T>(value));
  }
}

struct LibraryCloser {
  void operator()(void* library) const { dlclose(library); }
};

}  // namespace

VmStructs::VmStructs(const void* inside_jvm) {
  Dl_info info{};
  const std::unique_ptr<void, LibraryCloser> jvm(
      dladdr(inside_jvm, &info) == 0 ? nullptr : dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD));
  if (!jvm) {
    throw std::runtime_error("the JVM's library cannot be found");
  }
  Rows rows(jvm.get(), "Struct", "TypeName");
  const Address field = rows.Column("FieldName");
  const Address is_static = rows.Column("IsStatic");
  const Address offset = rows.Column("Offset");
  const Address address = rows.Column("Address");
  for (; rows.name() != nullptr; rows.Next()) {
    fields_[std::string(rows.name()) + "::" + rows.Get<const char*>(field)] =
        rows.Get<Address>(rows.Get<int32_t>(is_static) != 0 ? address : offset);
  }
  ReadValues<uint64_t>(Rows(jvm.get(), "Type", "TypeName"), "Size", sizes_);
  ReadValues<int32_t>(Rows(jvm.get(), "IntConstant", "Name"), "Value", constants_);
  ReadValues<int64_t>(Rows(jvm.get(), "LongConstant", "Name"), "Value", constants_);

  auto flag = Peek<Address>(Field("JVMFlag::flags"));
  const size_t stride = SizeOf("JVMFlag");
  const Address flag_name = Field("JVMFlag::_name");
  const Address flag_value = Field("JVMFlag::_addr");
  for (auto left = Peek<size_t>(Field("JVMFlag::numFlags")); left > 0; left--, flag += stride) {
    if (const auto* name = Peek<const char*>(flag + flag_name)) {
      flags_[name] = Peek<Address>(flag + flag_value);
    }
  }
}

Address VmStructs::Find(const Table& table, const char* name) {
  const auto entry = table.find(name);
  if (entry == table.end()) {
    throw std::runtime_error(std::string("this JVM does not describe ") + name);
  }
  return entry->second;
}

Address VmStructs::FirstField(std::initializer_list<const char*> names) const {
  for (const char* name : names) {
    if (HasField(name)) {
      return Find(fields_, name);
    }
  }
  return Find(fields_, *names.begin());
}

size_t VmStructs::SizeOf(const char* type) const { return Find(sizes_, type); }

int64_t VmStructs::Constant(const char* name) const {
  return static_cast<int64_t>(Find(constants_, name));
}

bool VmStructs::IsOn(const char* flag) const {
  return HasFlag(flag) && Peek<bool>(Find(flags_, flag));
}

// An int or an intx, by JDK version; on a little-endian machine the low half reads the same.
int VmStructs::IntFlag(const char* flag) const { return Peek<int>(Find(flags_, flag)); }

}  // namespace heapside
