package facesticker;

import java.nio.charset.StandardCharsets;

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

  final byte[] name = new byte[1024];
  int nameLength;
  private int type;
  private long timeUs;
  private int slot;
  private int node;
  private boolean onFace;
  private long faceId;
  private int result;

  public Type getType() {
    return TYPES[type];
  }

  public long getTimeUs() {
    return timeUs;
  }

  /** It is -1 for QUEUE_FULL. */
  public int getSlot() {
    return slot;
  }

  /** The index in config.json, or -1. */
  public int getNode() {
    return node;
  }

  /** Whether getFaceId means anything. */
  public boolean isOnFace() {
    return onFace;
  }

  public long getFaceId() {
    return faceId;
  }

  /** The index for Pack.sound, the frame or option that was picked, or a marker's index. */
  public int getResult() {
    return result;
  }

  /** Of the trigger, node, sound, marker or pack. Only this method allocates. */
  public String getName() {
    return new String(name, 0, nameLength, StandardCharsets.UTF_8);
  }
}
