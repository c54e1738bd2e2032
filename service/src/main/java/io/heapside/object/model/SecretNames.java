package io.heapside.object.model;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which field names and map keys look as if they named a secret. */
public final class SecretNames {
  private static final String BUILT_IN =
      "passw(?:or)?d|passphrase|passcode|pwd|secret|token|credential|authorization|cookie|jwt"
          + "|(?:api|access|private|signing|encryption|master)[-_. ]?key"
          + "|(?:^|[-_. ])pass$|(?-i:(?<=[a-z0-9])PASS|Pass)$";

  /** A map key can be a whole document; a name is not. */
  private static final int LONGEST_NAME = 512;

  private final Pattern builtIn = Pattern.compile(BUILT_IN, Pattern.CASE_INSENSITIVE);
  private final @Nullable Pattern added;
  private final @Nullable Pattern exempt;

  /**
   * @param added found anywhere in a name, makes it secret as well
   * @param exempt matching a whole name, makes it no secret
   */
  public SecretNames(@Nullable Pattern added, @Nullable Pattern exempt) {
    this.added = added;
    this.exempt = exempt;
  }

  public boolean matches(CharSequence text) {
    CharSequence name = text.length() > LONGEST_NAME ? text.subSequence(0, LONGEST_NAME) : text;
    return (builtIn.matcher(name).find() || (added != null && added.matcher(name).find()))
        && (exempt == null || !exempt.matcher(name).matches());
  }
}
