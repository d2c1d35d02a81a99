package facesticker;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A FileSource as sources.c calls it. */
final class FileReader {
  private final FileSource source;
  private final List<Map.Entry<String, Long>> files;
  /** Why the last read that failed did so. */
  volatile Exception failure;

  FileReader(FileSource source) throws IOException {
    this.source = source;
    files = new ArrayList<>(source.list().entrySet());
  }

  /** Null past the last file. */
  byte[] path(int index) {
    return index < files.size() ? Native.encode(files.get(index).getKey()) : null;
  }

  long size(int index) {
    return files.get(index).getValue();
  }

  boolean read(String path, ByteBuffer into) {
    try (ReadableByteChannel file = Channels.newChannel(source.open(path))) {
      while (into.hasRemaining()) {
        if (file.read(into) < 0) {
          throw new IOException(path + " is shorter than it was listed");
        }
      }
      return true;
    } catch (IOException | RuntimeException problem) {
      failure = problem;
      return false;
    }
  }
}
