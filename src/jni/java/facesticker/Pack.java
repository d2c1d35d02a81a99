package facesticker;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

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

  /** Receives every problem of a pack, on the opening thread. */
  public interface Problems {
    void onProblem(Severity severity, String message);
  }

  /** A pack with warnings plays, but its artist should know. */
  public enum Severity {
    WARNING,
    ERROR
  }

  /** What a pack's nodes use: triggers, the tracker's signals, or the app's masks. */
  public enum Need {
    TRIGGER,
    SIGNAL,
    MASK
  }

  /** How to open a pack; the defaults suit most apps. */
  public static final class Options {
    /** Zero means 64 MiB. */
    public long memoryBudgetBytes;
    /** The longest side of a texture. Zero means 2048. */
    public int maxTextureSizePx;
    /** Reads only the name, the icon and the config, for a picker. */
    public boolean previewOnly;
    /** Also decodes the frames that will be streamed, to find a corrupt one now. */
    public boolean checkEveryFrame;
    /** May be null. */
    public Progress progress;
    /** May be null. */
    public Problems problems;

    /** Called from C. */
    boolean reportProgress(float fraction) {
      return progress == null || progress.onProgress(fraction);
    }

    /** Called from C. */
    void reportProblem(int severity, String message) {
      if (problems != null) {
        problems.onProblem(Severity.values()[severity], message);
      }
    }
  }

  /** As fsk_pack_info. */
  public static final class Info {
    public String name;
    public long nodeCount;
    public long streamedNodeCount;
    public long soundCount;
    /** The most that one player playing the pack holds, the pack included. */
    public long cpuBytes;

    public long gpuBytes;
    public long loadingPeakBytes;

    private Info() {}
  }

  final Handle handle;

  private Pack(long pointer) {
    handle = new Handle(pointer, "pack", Native::releasePack);
  }

  /** Opens a folder or a zip file, which must stay in place while the pack is in use. */
  public static Pack open(File path, Options options) {
    return new Pack(Native.openPack(Native.encode(path.getPath()), true, requireNonNull(options)));
  }

  public static Pack open(File path) {
    return open(path, new Options());
  }

  /** Opens a zip in memory. */
  public static Pack open(byte[] zip, Options options) {
    return new Pack(Native.openPack(requireNonNull(zip), false, requireNonNull(options)));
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

  /** Opens files that the app reads. */
  public static Pack open(FileSource source, Options options) throws IOException {
    FileReader reader = new FileReader(source);
    try {
      return new Pack(Native.openSource(reader, requireNonNull(options)));
    } catch (StickerException problem) {
      problem.initCause(reader.failure);
      throw problem;
    }
  }

  public static Pack open(FileSource source) throws IOException {
    return open(source, new Options());
  }

  /** Its counts and sizes. */
  public Info getInfo() {
    try (Handle pack = handle.use()) {
      Info info = new Info();
      Native.packInfo(pack.pointer, info);
      return info;
    }
  }

  /** Empty if the pack has none. */
  public String getName() {
    return getInfo().name;
  }

  public int getNodeCount() {
    return (int) getInfo().nodeCount;
  }

  /** A PNG, JPEG or WebP file, or null. */
  public byte[] getIcon() {
    try (Handle pack = handle.use()) {
      return Native.packIcon(pack.pointer);
    }
  }

  /** With their properties. Those of a model's materials are known only if it was opened whole. */
  public List<NodeInfo> getNodes() {
    try (Handle pack = handle.use()) {
      List<NodeInfo> nodes = new ArrayList<>();
      for (int index = 0; ; index++) {
        NodeInfo node = new NodeInfo();
        if (!Native.packNode(pack.pointer, index, node)) {
          return nodes;
        }
        PropertyInfo property = new PropertyInfo();
        while (Native.packProperty(pack.pointer, index, node.properties.size(), property)) {
          node.properties.add(property);
          property = new PropertyInfo();
        }
        nodes.add(node);
      }
    }
  }

  /** Names such as "mouthOpen" or "person". */
  public List<String> needs(Need kind) {
    try (Handle pack = handle.use()) {
      List<String> names = new ArrayList<>();
      String name;
      while ((name = Native.packNeed(pack.pointer, kind.ordinal(), names.size())) != null) {
        names.add(name);
      }
      return names;
    }
  }

  /** A sound's file, or null. The index is that of Event.getResult. */
  public byte[] sound(int index) {
    try (Handle pack = handle.use()) {
      return Native.packSound(pack.pointer, index);
    }
  }

  /** Its file's name, whose ending tells the format; or null. */
  public String soundName(int index) {
    try (Handle pack = handle.use()) {
      return Native.packSoundName(pack.pointer, index);
    }
  }

  /** Whether it plays until it is stopped. */
  public boolean soundLoops(int index) {
    try (Handle pack = handle.use()) {
      return Native.packSoundLoops(pack.pointer, index);
    }
  }

  @Override
  public void close() {
    handle.dispose();
  }
}
