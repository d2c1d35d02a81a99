package facesticker;

import java.nio.ByteBuffer;

/**
 * Draws outputs into the bound framebuffer, and leaves the GL state as it was. Make it and use it
 * on the GL thread, with the context current. Rotations are the clockwise turn that makes a frame
 * upright. Buffers are direct, and are used from their position without moving it.
 */
public final class Renderer implements AutoCloseable {
  private final int[] layout = new int[12];
  private long handle = Native.createRenderer();
  private int textureWidthPx;
  private int textureHeightPx;

  private long handle() {
    return Native.live(handle, "renderer");
  }

  /** Draws the stickers over what is there. */
  public void draw(Output output) {
    Native.draw(handle(), output.list());
  }

  /**
   * Gives the size of the camera textures drawn from now on, as stored, before their matrix. GL
   * cannot report it. It is used to keep their aspect ratio and to filter them when shown small.
   */
  public void setTextureSize(int widthPx, int heightPx) {
    textureWidthPx = widthPx;
    textureHeightPx = heightPx;
  }

  /** Draws a SurfaceTexture's frame, with the matrix from its getTransformMatrix. */
  public void drawExternalTexture(
      Output output, int texture, float[] matrix, int rotationDegrees, boolean mirrored) {
    describeFrame(textureWidthPx, textureHeightPx, rotationDegrees);
    Native.drawTexture(handle(), output.list(), layout, true, texture, matrix, mirrored);
  }

  /** The same for a 2D texture. With a null matrix, its first row is the top. */
  public void drawTexture(
      Output output, int texture, float[] matrix, int rotationDegrees, boolean mirrored) {
    describeFrame(textureWidthPx, textureHeightPx, rotationDegrees);
    Native.drawTexture(handle(), output.list(), layout, false, texture, matrix, mirrored);
  }

  /** Draws RGBA pixels, such as a Bitmap's. */
  public void drawRgba(
      Output output,
      int widthPx,
      int heightPx,
      int rotationDegrees,
      ByteBuffer pixels,
      int rowStride) {
    describeFrame(widthPx, heightPx, rotationDegrees);
    describePlane(0, pixels, rowStride, 4, 4L * widthPx, heightPx);
    Native.drawPlanes(handle(), output.list(), layout, pixels, null, null);
  }

  /** Draws the planes of a YUV_420_888 image, as full-range BT.601. */
  public void drawYuv(
      Output output,
      int widthPx,
      int heightPx,
      int rotationDegrees,
      ByteBuffer luma,
      int lumaRowStride,
      ByteBuffer cb,
      ByteBuffer cr,
      int chromaRowStride,
      int chromaPixelStride) {
    describeFrame(widthPx, heightPx, rotationDegrees);
    describePlane(0, luma, lumaRowStride, 1, widthPx, heightPx);
    long chromaRowBytes = (widthPx - 1L) / 2 * chromaPixelStride + 1;
    describePlane(1, cb, chromaRowStride, chromaPixelStride, chromaRowBytes, (heightPx + 1) / 2);
    describePlane(2, cr, chromaRowStride, chromaPixelStride, chromaRowBytes, (heightPx + 1) / 2);
    Native.drawPlanes(handle(), output.list(), layout, luma, cb, cr);
  }

  private void describeFrame(int widthPx, int heightPx, int rotationDegrees) {
    layout[0] = widthPx;
    layout[1] = heightPx;
    layout[2] = rotationDegrees;
  }

  private void describePlane(
      int plane, ByteBuffer bytes, int rowStride, int pixelStride, long rowBytes, int rows) {
    long needed = (rows - 1L) * rowStride + rowBytes;
    boolean fits = pixelStride >= 1 && rowStride >= rowBytes && bytes.remaining() >= needed;
    if (!bytes.isDirect() || !fits) {
      throw new IllegalArgumentException(
          "plane " + plane + " must be a direct buffer of " + needed + " bytes, with a row stride"
              + " of at least " + rowBytes + " and a pixel stride of at least 1");
    }
    layout[3 + plane * 3] = bytes.position();
    layout[4 + plane * 3] = rowStride;
    layout[5 + plane * 3] = pixelStride;
  }

  /** Reads what was drawn, as Bitmap.copyPixelsFromBuffer wants it: premultiplied RGBA. */
  public void readPixels(Output output, ByteBuffer pixels) {
    if (!pixels.isDirect() || pixels.isReadOnly()) {
      throw new IllegalArgumentException("pixels must be a direct buffer that can be written");
    }
    Native.readPixels(handle(), output.list(), pixels, pixels.position(), pixels.remaining());
  }

  /** Forgets a lost context. The next draw rebuilds everything in the one that is current. */
  public void forgetContext() {
    Native.forgetContext(handle());
  }

  @Override
  public void close() {
    Native.destroyRenderer(handle);
    handle = 0;
  }
}
