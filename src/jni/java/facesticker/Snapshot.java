package facesticker;

import static java.util.Objects.requireNonNull;

/** What a player showed at the shutter, for a photo whose landmarks come later. */
public final class Snapshot implements AutoCloseable {
  private final Handle handle;

  Snapshot(long pointer) {
    handle = new Handle(pointer, "snapshot", Native::destroySnapshot);
  }

  /** As Player.buildPhoto would have done when the snapshot was taken. */
  public synchronized void build(Output output, Tracking photo) {
    try (Handle snapshot = handle.use();
        Handle list = output.list.use()) {
      Native.buildSnapshot(snapshot.pointer, output, list.pointer, requireNonNull(photo));
    }
  }

  @Override
  public void close() {
    handle.dispose();
  }
}
