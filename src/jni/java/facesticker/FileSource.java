package facesticker;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/**
 * A pack's files that the app reads, from an AssetManager, say. A pack that streams goes on opening
 * them, on a thread of its own, one at a time.
 */
public interface FileSource {
  /** The size in bytes of every file, by its path, with "/" between folders. */
  Map<String, Long> list() throws IOException;

  /** The library closes the stream. */
  InputStream open(String path) throws IOException;
}
