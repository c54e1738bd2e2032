package io.heapside.object.model;

/** What the way to a value says about showing it. It does not depend on who asks. */
enum Exposure {
  /** Reached under a name, and no name on the way looked secret. */
  NAMED,
  /** Reached under no name, as in a listing. It could be anyone's password, so text is masked. */
  BARE,
  /** Reached under a secret-looking name. */
  SECRET;

  Exposure through(FieldRole role) {
    return switch (role) {
      case SECRET -> SECRET;
      case NAME -> this == SECRET ? SECRET : NAMED;
      case MAP_INTERNAL -> this == SECRET ? SECRET : BARE;
      case NAMELESS -> this;
    };
  }
}
