package facesticker;

/**
 * Turns a pack, faces and the time into outputs. Any thread may call any method, {@link #close}
 * included, and the frame loop does not wait for the tracker or for a pack being set.
 */
public final class Player implements AutoCloseable {
  /** Whether a node was drawn, and if not, why not. */
  public enum NodeStatus {
    DRAWN,
    NO_SUCH_NODE,
    LOADING,
    NO_FACE,
    NOT_TRIGGERED,
    WAITING,
    ENDED
  }

  private static final NodeStatus[] STATUSES = NodeStatus.values();

  // A call holds one of these, and closing holds both.
  private final Object inboxLock = new Object();
  private final Object frameLock = new Object();
  private long handle = Native.createPlayer();

  private long handle() {
    return Native.live(handle, "player");
  }

  /** Switches to a pack, or to none for null. The old one plays until the new one is uploaded. */
  public void setPack(Pack pack) {
    synchronized (inboxLock) {
      if (pack == null) {
        Native.setPack(handle(), 0);
        return;
      }
      synchronized (pack) {
        Native.setPack(handle(), pack.handle());
      }
    }
  }

  /** Hands over the tracker's latest result, which is copied. No faces mean that they are lost. */
  public void submit(Tracking tracking) {
    synchronized (inboxLock) {
      Native.submit(handle(), tracking.records, tracking.numbers);
    }
  }

  /** Forgets all faces, for when the camera flips. */
  public void resetTracking() {
    synchronized (inboxLock) {
      Native.resetTracking(handle());
    }
  }

  /** Smoothing is on at first. */
  public void setSmoothing(boolean smoothing) {
    synchronized (inboxLock) {
      Native.setSmoothing(handle(), smoothing);
    }
  }

  /** A blocking player waits for exact frames, for photos and export. */
  public void setBlocking(boolean blocking) {
    synchronized (inboxLock) {
      Native.setBlocking(handle(), blocking);
    }
  }

  /** Fires "tap", or one of the pack's app triggers, for all faces. */
  public void fire(String trigger) {
    synchronized (inboxLock) {
      Native.fire(handle(), Native.encode(trigger), false, 0);
    }
  }

  /** The same for one face. */
  public void fire(String trigger, long faceId) {
    synchronized (inboxLock) {
      Native.fire(handle(), Native.encode(trigger), true, faceId);
    }
  }

  /** Moves characters to an emotion. Null keeps their own personality or emotion. */
  public void setEmotion(String personality, String emotion, float intensity) {
    synchronized (inboxLock) {
      Native.setEmotion(handle(), Native.encode(personality), Native.encode(emotion), intensity);
    }
  }

  /** Advances to the capture time of the picture about to be drawn. Once per camera frame. */
  public void update(long timeUs) {
    synchronized (frameLock) {
      Native.update(handle(), timeUs);
    }
  }

  /** Fills an output with the last update. */
  public void build(Output output) {
    synchronized (frameLock) {
      Native.build(handle(), output.pack(), null, null, output.list());
    }
  }

  /** The same for a photo with landmarks of its own. */
  public void buildPhoto(Output output, Tracking photo) {
    synchronized (frameLock) {
      Native.build(handle(), output.pack(), photo.records, photo.numbers, output.list());
    }
  }

  /** Fills in the oldest event, or returns false. */
  public boolean pollEvent(Event event) {
    synchronized (frameLock) {
      return Native.pollEvent(handle(), event.fields, event.name);
    }
  }

  /** For a node of the pack that was set last, as of the last update. */
  public NodeStatus nodeStatus(int node) {
    synchronized (frameLock) {
      return STATUSES[Native.nodeStatus(handle(), node)];
    }
  }

  /** What the playing pack takes, one GPU copy included. */
  public long getMemoryBytes() {
    synchronized (frameLock) {
      return Native.memoryBytes(handle());
    }
  }

  /** For onTrimMemory: frees frames that were decoded ahead. */
  public void trim() {
    synchronized (frameLock) {
      Native.trim(handle());
    }
  }

  @Override
  public void close() {
    synchronized (inboxLock) {
      synchronized (frameLock) {
        Native.destroyPlayer(handle);
        handle = 0;
      }
    }
  }
}
