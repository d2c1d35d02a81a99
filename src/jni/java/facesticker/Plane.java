package facesticker;

import java.nio.ByteBuffer;

/** Rows of samples, top row first. */
public final class Plane {
  private ByteBuffer bytes;
  private int rowStrideBytes;
  private int pixelStrideBytes;

  Plane() {}

  /** The buffer is direct, and is used from its position. A stride of zero means no gaps. */
  public void set(ByteBuffer bytes, int rowStrideBytes, int pixelStrideBytes) {
    this.bytes = bytes;
    this.rowStrideBytes = rowStrideBytes;
    this.pixelStrideBytes = pixelStrideBytes;
  }

  /** C cannot see where a buffer ends. It refuses sizes and strides that are too small itself. */
  void check(int widthPx, int heightPx, int sampleBytes) {
    double pixelStride = pixelStrideBytes != 0 ? pixelStrideBytes : sampleBytes;
    double rowStride = rowStrideBytes != 0 ? rowStrideBytes : widthPx * pixelStride;
    double needed = (heightPx - 1.0) * rowStride + (widthPx - 1.0) * pixelStride + sampleBytes;
    if (bytes == null || !bytes.isDirect() || bytes.remaining() < needed) {
      throw new IllegalArgumentException(
          "a plane of " + widthPx + " by " + heightPx + " samples needs a direct buffer with "
              + (long) needed + " bytes after its position");
    }
  }

  int writableBytes() {
    if (pixelStrideBytes != 0) {
      throw new IllegalArgumentException("a plane that is written takes a pixel stride of 0");
    }
    return bytes == null ? 0 : writableBytes(bytes);
  }

  static int writableBytes(ByteBuffer buffer) {
    if (!buffer.isDirect() || buffer.isReadOnly()) {
      throw new IllegalArgumentException("pixels need a direct buffer that can be written");
    }
    return buffer.remaining();
  }
}
