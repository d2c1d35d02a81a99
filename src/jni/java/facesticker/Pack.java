package facesticker;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * A sticker pack. Open it away from the camera's thread; after that any thread may use it. A player
 * keeps its own reference, so a pack may be closed as soon as it is set.
 */
public final class Pack implements AutoCloseable {
  /** Receives the progress of opening, on the opening thread. */
  public interface Progress {
    /** Takes a fraction from 0 to 1, and returns false to cancel. */
    boolean onProgress(float fraction);
  }

  /** How to open a pack; the defaults suit most apps. */
  public static final class Options {
    /** Zero means 64 MiB. */
    public long memoryBudgetBytes;
    /** Reads only the name and the icon, for a picker. */
    public boolean previewOnly;
    /** May be null. */
    public Progress progress;
  }

  private long handle;

  private Pack(byte[] bytes, boolean isPath, Options options) {
    handle =
        Native.openPack(
            bytes, isPath, options.memoryBudgetBytes, options.previewOnly, options.progress);
  }

  /** Opens a folder or a zip file, which must stay in place while the pack is in use. */
  public static Pack open(File path, Options options) {
    return new Pack(Native.encode(path.getPath() + '\0'), true, options);
  }

  public static Pack open(File path) {
    return open(path, new Options());
  }

  /** Opens a zip in memory. */
  public static Pack open(byte[] zip, Options options) {
    return new Pack(Objects.requireNonNull(zip), false, options);
  }

  public static Pack open(byte[] zip) {
    return open(zip, new Options());
  }

  /** Opens a zip from a stream, such as assets.open("cat.zip"), and closes the stream. */
  public static Pack open(InputStream zip, Options options) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // Android has InputStream.readAllBytes only from version 13.
    try (InputStream stream = zip) {
      byte[] block = new byte[1 << 16];
      for (int count = stream.read(block); count >= 0; count = stream.read(block)) {
        bytes.write(block, 0, count);
      }
    }
    return open(bytes.toByteArray(), options);
  }

  public static Pack open(InputStream zip) throws IOException {
    return open(zip, new Options());
  }

  /** Empty if the pack has none. */
  public synchronized String getName() {
    byte[] name = Native.packName(handle());
    return Native.decode(name, name.length);
  }

  /** A PNG, JPEG or WebP file, or null. */
  public synchronized byte[] getIcon() {
    return Native.packIcon(handle());
  }

  public synchronized int getNodeCount() {
    return Native.packNodeCount(handle());
  }

  /** A node's sound file, or null. */
  public synchronized byte[] sound(int node) {
    return Native.packSound(handle(), node);
  }

  public synchronized boolean soundLoops(int node) {
    return Native.packSoundLoops(handle(), node);
  }

  /** Hold this object's monitor while the handle is in use. */
  long handle() {
    return Native.live(handle, "pack");
  }

  @Override
  public synchronized void close() {
    Native.releasePack(handle);
    handle = 0;
  }
}
