package facesticker;

import static java.util.Objects.requireNonNull;

/** Which property of a playing pack to change, and how. It is immutable; keep one for a slider. */
public final class Property {
  private final int slot;
  private final byte[] nodeName;
  private final int node;
  private final byte[] key;
  private boolean onFace;
  private long faceId;
  private long easeUs;

  /** With a null key, Player.clearProperty clears all of the node's properties. */
  public Property(int slot, String nodeName, String key) {
    this(slot, Native.encode(requireNonNull(nodeName)), 0, Native.encode(key));
  }

  /** The same by the node's index in config.json. */
  public Property(int slot, int node, String key) {
    this(slot, null, node, Native.encode(key));
  }

  private Property(int slot, byte[] nodeName, int node, byte[] key) {
    this.slot = slot;
    this.nodeName = nodeName;
    this.node = node;
    this.key = key;
  }

  /** The same on one face alone. Its value wins over a value for all faces. */
  public Property onFace(long faceId) {
    return with(true, faceId, easeUs);
  }

  /** The same with changes that take this long. */
  public Property eased(long easeUs) {
    return with(onFace, faceId, easeUs);
  }

  private Property with(boolean onFace, long faceId, long easeUs) {
    Property changed = new Property(slot, nodeName, node, key);
    changed.onFace = onFace;
    changed.faceId = faceId;
    changed.easeUs = easeUs;
    return changed;
  }
}
