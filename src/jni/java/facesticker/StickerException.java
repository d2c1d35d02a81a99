package facesticker;

/** A failure of the library. The message says where, what, and how to fix it. */
public final class StickerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** As fsk_result. */
  public enum Kind {
    ARGUMENT,
    MEMORY,
    FILE,
    FORMAT,
    LIMIT,
    UNSUPPORTED,
    NEWER_FORMAT,
    CANCELLED,
    GL
  }

  private final Kind kind;

  StickerException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind getKind() {
    return kind;
  }
}
