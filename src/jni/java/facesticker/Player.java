package facesticker;

import static java.util.Objects.requireNonNull;

/**
 * Turns packs, faces and the time into outputs. Any thread may call any method, {@link #close}
 * included. The synchronized methods are the frame loop, and they wait for none of the others.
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
    ENDED,
    HIDDEN,
    NO_PASSES,
    NO_MASK
  }

  /** As fsk_player_usage. */
  public static final class Usage {
    public long cpuBytes;
    public long gpuBytes;
    /** Frames of streamed nodes that came due. */
    public long framesShown;
    /** Those of them that were not decoded in time. */
    public long framesLate;
  }

  /** A player plays one pack in each slot, and draws the slots in order, from 0. */
  public static final int SLOT_COUNT = 8;
  /** For setPaused, seek and fireInSlot. */
  public static final int ALL_SLOTS = -1;

  private static final NodeStatus[] STATUSES = NodeStatus.values();

  private final Handle handle;

  public Player() {
    this(0);
  }

  /** Sets how much of the textures comes due in one update. Zero means 8 MiB. */
  public Player(int uploadBytesPerUpdate) {
    handle = new Handle(Native.createPlayer(uploadBytesPerUpdate), "player", Native::destroyPlayer);
  }

  /** The library's, such as "1.1.0". */
  public static String version() {
    return Native.version();
  }

  /**
   * Switches a slot to a pack, or to none for null. The old one plays until the new one is
   * uploaded.
   */
  public void setSlot(int slot, Pack pack) {
    try (Handle player = handle.use();
        Handle given = pack == null ? null : pack.handle.use()) {
      Native.setSlot(player.pointer, slot, given == null ? 0 : given.pointer);
    }
  }

  /** The same for slot 0. */
  public void setPack(Pack pack) {
    setSlot(0, pack);
  }

  /** Keeps a slot to the face with this id; null gives it all faces again. */
  public void setSlotFace(int slot, Long faceId) {
    try (Handle player = handle.use()) {
      Native.setSlotFace(player.pointer, slot, faceId != null, faceId == null ? 0 : faceId);
    }
  }

  /** Hands over the tracker's latest result, which is copied. No faces mean that they are lost. */
  public void submit(Tracking tracking) {
    try (Handle player = handle.use()) {
      Native.submit(player.pointer, requireNonNull(tracking));
    }
  }

  /** Forgets all faces, for when the camera flips. */
  public void resetTracking() {
    try (Handle player = handle.use()) {
      Native.resetTracking(player.pointer);
    }
  }

  /** Smoothing is on at first. */
  public void setSmoothing(boolean smoothing) {
    try (Handle player = handle.use()) {
      Native.setSmoothing(player.pointer, smoothing);
    }
  }

  /**
   * Drops all faces when the tracker's newest answer is this old. Zero, as at first, never does.
   */
  public void setFaceTimeout(long timeoutUs) {
    try (Handle player = handle.use()) {
      Native.setFaceTimeout(player.pointer, timeoutUs);
    }
  }

  /** Call it before submitting the faces whose surfaces the app reads. */
  public void setFaceSurfaces(boolean wanted) {
    try (Handle player = handle.use()) {
      Native.setFaceSurfaces(player.pointer, wanted);
    }
  }

  /** A blocking player waits for exact frames, for photos and export. */
  public void setBlocking(boolean blocking) {
    try (Handle player = handle.use()) {
      Native.setBlocking(player.pointer, blocking);
    }
  }

  /** With the same seed, pickers, choices and particles come out the same. */
  public void setSeed(long seed) {
    try (Handle player = handle.use()) {
      Native.setSeed(player.pointer, seed);
    }
  }

  /** Stops a slot's clocks and sounds; stickers still follow the faces. */
  public void setPaused(int slot, boolean paused) {
    try (Handle player = handle.use()) {
      Native.setPaused(player.pointer, slot, paused);
    }
  }

  /** Makes the next update show a slot's pack as if it had played this long. */
  public void seek(int slot, long positionUs) {
    try (Handle player = handle.use()) {
      Native.seek(player.pointer, slot, positionUs);
    }
  }

  /** Fires "tap", or one of a pack's app triggers, for all faces. */
  public void fire(String trigger) {
    fireInSlot(ALL_SLOTS, trigger);
  }

  /** The same for one face. */
  public void fire(String trigger, long faceId) {
    fireInSlot(ALL_SLOTS, trigger, faceId);
  }

  /** Fires it in one slot. */
  public void fireInSlot(int slot, String trigger) {
    try (Handle player = handle.use()) {
      Native.fire(player.pointer, slot, Native.encode(trigger), false, 0);
    }
  }

  /** The same for one face. */
  public void fireInSlot(int slot, String trigger, long faceId) {
    try (Handle player = handle.use()) {
      Native.fire(player.pointer, slot, Native.encode(trigger), true, faceId);
    }
  }

  /** Moves characters to an emotion. Null keeps their own personality or emotion. */
  public void setEmotion(String personality, String emotion, float intensity) {
    try (Handle player = handle.use()) {
      Native.setEmotion(
          player.pointer, Native.encode(personality), Native.encode(emotion), intensity);
    }
  }

  /** Sets a number. */
  public void setProperty(Property property, float value) {
    try (Handle player = handle.use()) {
      Native.setProperty(player.pointer, requireNonNull(property), 1, value, 0, 0);
    }
  }

  /** Sets a flag. */
  public void setProperty(Property property, boolean value) {
    setProperty(property, value ? 1 : 0);
  }

  /** Sets a vector, or a colour in sRGB from 0 to 1. */
  public void setProperty(Property property, float x, float y, float z) {
    try (Handle player = handle.use()) {
      Native.setProperty(player.pointer, requireNonNull(property), 3, x, y, z);
    }
  }

  /** Goes back to the pack's own value or picture. */
  public void clearProperty(Property property) {
    try (Handle player = handle.use()) {
      Native.clearProperty(player.pointer, requireNonNull(property));
    }
  }

  /**
   * Replaces a node's frames or a material's texture. It copies and scales the picture, so call it
   * away from the camera's thread.
   */
  public void setPicture(Property property, Picture picture) {
    picture.check();
    try (Handle player = handle.use()) {
      Native.setPicture(player.pointer, requireNonNull(property), picture);
    }
  }

  /** Advances to the capture time of the picture about to be drawn. Once per camera frame. */
  public synchronized void update(long timeUs) {
    try (Handle player = handle.use()) {
      Native.update(player.pointer, timeUs);
    }
  }

  /** Fills an output with the last update. */
  public synchronized void build(Output output) {
    try (Handle player = handle.use();
        Handle list = output.list.use()) {
      Native.build(player.pointer, output, list.pointer);
    }
  }

  /** The same for a photo with landmarks of its own. */
  public synchronized void buildPhoto(Output output, Tracking photo) {
    try (Handle player = handle.use();
        Handle list = output.list.use()) {
      Native.buildPhoto(player.pointer, output, list.pointer, requireNonNull(photo), false);
    }
  }

  /** For a photo that the preview never showed. Its own expressions set the triggers. */
  public synchronized void buildStill(Output output, Tracking photo) {
    try (Handle player = handle.use();
        Handle list = output.list.use()) {
      Native.buildPhoto(player.pointer, output, list.pointer, requireNonNull(photo), true);
    }
  }

  /** Keeps what the last update shows. Call it at the shutter. */
  public synchronized Snapshot takeSnapshot() {
    try (Handle player = handle.use()) {
      return new Snapshot(Native.takeSnapshot(player.pointer));
    }
  }

  /** How long the slot's pack had played at the last update. */
  public synchronized long positionUs(int slot) {
    try (Handle player = handle.use()) {
      return Native.position(player.pointer, slot);
    }
  }

  /** Describes a face of the last update, the one tracked longest first; false past the last. */
  public synchronized boolean getFace(int index, FaceState face) {
    try (Handle player = handle.use()) {
      return Native.getFace(player.pointer, index, requireNonNull(face));
    }
  }

  /** For the face that getFace has at this index. */
  public synchronized void getFaceGeometry(Output output, int index, FaceGeometry geometry) {
    try (Handle player = handle.use()) {
      Native.getFaceGeometry(
          player.pointer, requireNonNull(output), index, requireNonNull(geometry));
    }
  }

  /** Likewise. It needs setFaceSurfaces. */
  public synchronized void getFaceSurface(int index, FaceSurface surface) {
    try (Handle player = handle.use()) {
      Native.getFaceSurface(player.pointer, index, requireNonNull(surface));
    }
  }

  /** Fills in the oldest event, or returns false. */
  public synchronized boolean pollEvent(Event event) {
    try (Handle player = handle.use()) {
      int length = Native.pollEvent(player.pointer, event, event.name);
      if (length >= 0) {
        event.nameLength = length;
      }
      return length >= 0;
    }
  }

  /** For a node of slot 0's pack, as of the last update. */
  public NodeStatus nodeStatus(int node) {
    return nodeStatus(0, node);
  }

  /** The same in any slot. */
  public NodeStatus nodeStatus(int slot, int node) {
    return nodeStatus(null, null, slot, node);
  }

  /** The same for one output. The frame is null if the app draws the camera picture itself. */
  public synchronized NodeStatus nodeStatus(Output output, CameraFrame frame, int slot, int node) {
    if (frame != null) {
      frame.checkFields();
    }
    try (Handle player = handle.use()) {
      return STATUSES[Native.nodeStatus(player.pointer, output, frame, slot, node)];
    }
  }

  /** What the packs and pictures take, and how well streaming keeps up. */
  public synchronized Usage getUsage() {
    try (Handle player = handle.use()) {
      Usage usage = new Usage();
      Native.getUsage(player.pointer, usage);
      return usage;
    }
  }

  /** The bytes of getUsage, one GPU copy included. */
  public long getMemoryBytes() {
    Usage usage = getUsage();
    return usage.cpuBytes + usage.gpuBytes;
  }

  /** For onTrimMemory: frees frames that were decoded ahead. */
  public synchronized void trim() {
    try (Handle player = handle.use()) {
      Native.trim(player.pointer);
    }
  }

  @Override
  public void close() {
    handle.dispose();
  }
}
