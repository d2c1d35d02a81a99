package facesticker;

/** What Player.pollEvent fills in. Keep one and reuse it. */
public final class Event {
  /** As fsk_event_type. */
  public enum Type {
    TRIGGER_BEGAN,
    TRIGGER_ENDED,
    SEQUENCE_ENDED,
    SOUND_START,
    SOUND_STOP,
    PACK_STARTED,
    FRAME_FAILED,
    QUEUE_FULL,
    PICKED,
    MARKER
  }

  private static final Type[] TYPES = Type.values();

  final long[] fields = new long[6];
  final byte[] name = new byte[256];

  public Type getType() {
    return TYPES[(int) fields[0]];
  }

  public long getTimeUs() {
    return fields[1];
  }

  /** The index in config.json, or -1. */
  public int getNode() {
    return (int) fields[2];
  }

  /** Whether getFaceId means anything. */
  public boolean isOnFace() {
    return fields[3] != 0;
  }

  public long getFaceId() {
    return fields[4];
  }

  /** Of the trigger, node, sound or pack. Only this method allocates. */
  public String getName() {
    return Native.decode(name, (int) fields[5]);
  }
}
